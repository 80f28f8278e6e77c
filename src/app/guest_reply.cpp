#include "app/guest_reply.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/guest_letter.h"
#include "app/guest_words.h"
#include "base/text.h"
#include "mail/reply.h"
#include "store/jottings.h"

namespace ldb::app {
namespace {

using protocol::Hash;
using protocol::Id;

// Eighty bits.
constexpr std::size_t kTokenLength = 16;
constexpr std::size_t kMostTokensRead = 100;

// Only its hash is stored, as the game file must hold no secret.
std::string token_mark(const std::string& token) {
    return "token " + Hash{"token mark"}.add_bytes(token).as<Id>().hex();
}

std::vector<std::string> tokens_in(const mail::Message& message) {
    const std::string text = lower(message.subject + '\n' + join(message.texts, "\n"));
    std::vector<std::string> tokens;
    for (std::size_t at = text.find(kTokenWord);
         at != std::string::npos && tokens.size() < kMostTokensRead;
         at = text.find(kTokenWord, at + 1)) {
        std::string token;
        const std::string_view after =
            std::string_view{text}.substr(at + kTokenWord.size(), 2 * kTokenLength);
        for (const char c : after) {
            if (is_alphanumeric(c) && token.size() < kTokenLength) token += c;
        }
        tokens.push_back(std::move(token));
    }
    return tokens;
}

// Nothing for our own mail, found in a sent folder.
std::optional<std::vector<std::string>> typed_in(std::string_view text) {
    std::vector<std::string> lines = mail::own_lines(text);
    if (lines.empty()) {
        // What follows our last line is the guest's, or else a footer that a server has added.
        lines = mail::own_lines(mail::text_after_line(text, fmt::format("[{}", kTokenWord)));
        if (!understand(lines).is_unmistakable()) lines.clear();
    }
    if (!lines.empty() && contains(lines.front(), kGuestBanner)) return std::nullopt;
    // From our own first line on it is our mail, quoted without marks.
    lines.erase(std::ranges::find_if(lines,
                                     [](const std::string& line) {
                                         return contains(line, kGuestBanner) ||
                                                contains(lower(line), kTokenWord);
                                     }),
                lines.end());
    return lines;
}

// Some phones make the plain part by running the lines of the HTML together.
bool are_run_together(const std::vector<std::string>& plain, const std::vector<std::string>& html) {
    return !plain.empty() && !html.empty() && plain.front() != html.front() &&
           plain.front().starts_with(html.front()) && understand(html).is_unmistakable();
}

}  // namespace

std::string current_token(const Client& client, const Table& table) {
    const bool has_rolled = table.row.rolled == table.state().roll;
    const auto hash =
        Hash{"token"}.add(client.me.seed()).add(table.state().head).add(has_rolled ? 1 : 0);
    return lower(to_base32(hash.as<Id>().bytes())).substr(0, kTokenLength);
}

std::string issue_token(Client& client, const Table& table) {
    std::string token = current_token(client, table);
    store::set_mark(client.database, token_mark(token), table.row.id);
    return token;
}

bool has_issued_token(const Client& client, const Table& table) {
    return !store::marked(client.database, token_mark(current_token(client, table))).empty();
}

std::optional<GuestReply> read_guest_reply(Client& client, const mail::Message& message) {
    GuestReply reply;
    for (std::string& token : tokens_in(message)) {
        const std::string table = store::marked(client.database, token_mark(token));
        if (reply.table.empty()) reply.table = table;
        if (!table.empty() && table == reply.table) reply.tokens.push_back(std::move(token));
    }
    if (reply.table.empty()) return std::nullopt;
    const auto lines = typed_in(message.own_text);
    if (!lines) reply.tokens.clear();
    reply.lines = lines.value_or(std::vector<std::string>{});
    if (auto other = typed_in(message.own_alternative);
        other && are_run_together(reply.lines, *other)) {
        reply.lines = std::move(*other);
    }
    reply.may_be_automatic = message.may_be_automatic;
    reply.fingerprint =
        Hash{"reply"}
            .add_bytes(
                join({message.message_id, join(reply.tokens, ""), join(reply.lines, "\n")}, "\n"))
            .as<Id>()
            .hex();
    return reply;
}

}  // namespace ldb::app

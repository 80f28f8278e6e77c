#include "app/guest/reply.h"

#include <algorithm>
#include <utility>

#include "app/guest/words.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "mail/message/reply.h"

namespace ldb::app {
namespace {

using protocol::Hash;
using protocol::Id;

constexpr std::size_t kMostTokensRead = 100;

std::vector<std::string> tokens_in(const mail::Message& message) {
    const std::string text =
        lower(message.subject + '\n' + join(message.texts, "\n") + '\n' + message.in_reply_to);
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

bool begins_our_mail(std::string_view line) {
    return line.starts_with(kGuestNewsMark) || contains(line, kGuestBanner);
}

bool is_answer(const std::vector<std::string>& lines) {
    const GuestWords words = understand(lines);
    return words.is_unmistakable() || choice_number(words.command) || words.as_answer() == "accept";
}

// With the start of the address, since many give no name.
std::string name_of_sender(const mail::Message& message) {
    std::string name = message.from_name + ' ' + message.from.substr(0, message.from.find('@'));
    std::ranges::replace_if(
        name, [](char c) { return c == '.' || c == ',' || c == '_'; }, ' ');
    return name;
}

// Nothing for our own mail, found in a sent folder.
std::optional<std::vector<std::string>> typed_in(std::string_view text,
                                                 const mail::Message& message) {
    const std::string sender = name_of_sender(message);
    const mail::ReplyClues clues{message.subject, sender, begins_our_mail, is_answer};
    std::vector<std::string> lines = mail::own_lines(text, clues);
    if (lines.empty()) {
        const std::vector<std::string> unquoted = mail::own_lines(text);
        if (!unquoted.empty() && begins_our_mail(unquoted.front())) return std::nullopt;
        // What follows our last line is the guest's, or else a footer that a server has added.
        lines = mail::own_lines(mail::text_after_line(text, fmt::format("[{}", kTokenWord)), clues);
        if (!understand(lines).is_unmistakable()) lines.clear();
    }
    // From such a line on it is our mail once more, or the rest of it, quoted without marks.
    lines.erase(std::ranges::find_if(lines,
                                     [](const std::string& line) {
                                         return begins_our_mail(line) ||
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

std::optional<GuestReply> read_guest_reply(const mail::Message& message) {
    GuestReply reply{.tokens = tokens_in(message),
                     .message_id = message.message_id,
                     .date = message.date,
                     .may_be_automatic = message.may_be_automatic};
    if (reply.tokens.empty()) return std::nullopt;
    const auto lines = typed_in(message.own_text, message);
    reply.is_our_own = !lines;
    reply.lines = lines.value_or(std::vector<std::string>{});
    if (auto other = typed_in(message.own_alternative, message);
        other && are_run_together(reply.lines, *other)) {
        reply.lines = std::move(*other);
    }
    return reply;
}

std::string find_table_of(GuestReply& reply, TokenReader& tokens) {
    std::string found;
    for (std::string& token : std::exchange(reply.tokens, {})) {
        const std::string table = tokens.table_of(token);
        if (found.empty()) found = table;
        if (!table.empty() && table == found) reply.tokens.push_back(std::move(token));
    }
    return found;
}

std::string words_in(const GuestReply& reply) {
    return std::string{
        trim(first_bytes(printable_lines(join(reply.lines, "\n")), protocol::kLongestComment))};
}

std::string identify_reply(const GuestReply& reply) {
    const std::string text =
        join({reply.message_id, join(reply.tokens, ""), join(reply.lines, "\n")}, "\n");
    return Hash{"reply"}.add_bytes(text).as<Id>().hex();
}

}  // namespace ldb::app

#include "app/guest/reply.h"

#include <algorithm>
#include <utility>

#include "app/guest/comment.h"
#include "app/guest/link.h"
#include "app/guest/words.h"
#include "app/memory/marks.h"
#include "base/charset.h"
#include "base/format.h"
#include "base/text.h"
#include "mail/message/reply.h"

namespace ldb::app {
namespace {

using protocol::Hash;
using protocol::Id;

constexpr std::size_t kMostTokensRead = 100;

// `gap` stands between the word and the token. In a quoted link it is "%20".
std::vector<std::string> tokens_after(const std::string& text, std::string_view gap) {
    const std::string word = std::string{kTokenWord}.append(gap);
    std::vector<std::string> tokens;
    for (std::size_t at = text.find(word);
         at != std::string::npos && tokens.size() < kMostTokensRead; at = text.find(word, at + 1)) {
        const std::string_view after =
            std::string_view{text}.substr(at + word.size(), 2 * kTokenLength);
        if (after.starts_with('%')) continue;
        std::string token;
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
    if (begins_comment(lines.front())) return true;
    const GuestWords words = understand(lines);
    return words.is_unmistakable() || words.number || words.answer == Answer::accept;
}

// For a line that no link wrote as it stands. A quoted link or subject is no reply.
std::string words_before_code(const std::string& line) {
    std::string_view before = std::string_view{line}.substr(0, lower(line).find(kTokenWord));
    if (before.ends_with('[')) before.remove_suffix(1);
    before = trim(before);
    const bool is_quoted = begins_our_mail(line) || before.ends_with(':') ||
                           contains_any(before, {"mailto:", "<", "[ldb"});
    return is_quoted ? "" : std::string{before};
}

// Nothing for our own mail, found in a sent folder.
std::optional<std::vector<std::string>> typed_in(std::string_view text,
                                                 const mail::Message& message) {
    const mail::ReplyClues clues{message.subject, begins_our_mail, is_answer};
    std::vector<std::string> lines = mail::own_paragraphs(text, clues);
    if (lines.empty()) {
        const std::vector<std::string> unquoted = mail::own_lines(text);
        if (!unquoted.empty() && begins_our_mail(unquoted.front())) return std::nullopt;
        // What follows our last line is the guest's, or else a footer that a server has added.
        lines = mail::own_paragraphs(mail::text_after_line(text, fmt::format("[{}", kTokenWord)),
                                     clues);
        if (!understand(lines).is_unmistakable()) lines.clear();
    }
    // From such a line on it is our mail once more, or the rest of it, quoted without marks.
    const auto ours = std::ranges::find_if(lines, [](const std::string& line) {
        return begins_our_mail(line) || contains(lower(line), kTokenWord);
    });
    if (ours == lines.end()) return lines;
    *ours = words_before_code(*ours);
    lines.erase(ours + 1, lines.end());
    while (!lines.empty() && lines.back().empty()) lines.pop_back();
    return lines;
}

struct TypedReply {
    std::vector<std::string> lines;
    // As in GuestReply.
    std::string link_line;
};

// The same for a text that a link may have written.
std::optional<TypedReply> tapped_or_typed_in(std::string_view text, const mail::Message& message) {
    if (const auto link = find_link_line(text, kTokenWord)) {
        // What stands above it still decides whether it is the guest's own.
        const std::string stand_in = link->command.empty() ? "say so" : link->command;
        auto lines =
            typed_in(fmt::format("{}{}\n[{}]\n", link->above, stand_in, kTokenWord), message);
        if (lines && !lines->empty() && mail::own_lines(stand_in) == std::vector{lines->back()}) {
            lines->back() = link->whole;
            // Below it is a signature, unless they have gone on to say something.
            const auto below = typed_in(link->below, message);
            if (below && !below->empty() && begins_comment(below->front())) {
                lines->emplace_back();
                lines->insert(lines->end(), below->begin(), below->end());
            }
            return TypedReply{std::move(*lines), link->comment.empty() ? "" : link->whole};
        }
    }
    auto lines = typed_in(text, message);
    return lines ? std::optional{TypedReply{std::move(*lines)}} : std::nullopt;
}

bool is_assent(std::string_view emoji) {
    std::u32string signs = to_characters(emoji);
    // Skin tones, and the mark that asks for colour.
    std::erase_if(signs, [](char32_t c) {
        return (c >= 0x1F3FB && c <= 0x1F3FF) || c == 0xFE0F || c == U' ';
    });
    return !signs.empty() &&
           signs.find_first_not_of(U"👍👌🤝✅✔☑❤🎉") == std::u32string::npos;
}

// A reaction may come with words of the sender's own. The emoji of a digit chooses no play.
bool has_own_command(const GuestReply& reply) {
    const GuestWords& words = reply.words;
    return words.is_unmistakable() || !reply.link_line.empty() ||
           (words.number && is_ascii(words.as_written));
}

std::string identity_with(const GuestReply& reply, const std::vector<std::string>& lines) {
    const std::string text =
        join({reply.message_id, join(reply.tokens, ""), join(lines, "\n")}, "\n");
    return Hash{"reply"}.add_bytes(text).as<Id>().hex();
}

// Some phones make the plain part by running the lines of the HTML together.
bool are_run_together(const std::vector<std::string>& plain, const std::vector<std::string>& html) {
    return !plain.empty() && !html.empty() && plain.front() != html.front() &&
           plain.front().starts_with(html.front()) && understand(html).is_unmistakable();
}

}  // namespace

std::vector<std::string> tokens_in(const mail::Message& message) {
    const std::string text =
        lower(message.subject + '\n' + join(message.texts, "\n") + '\n' + message.in_reply_to);
    std::vector<std::string> tokens = tokens_after(text, "");
    // A server may replace our Message-ID, and a quotation may keep no more than the links.
    for (const auto& more : {tokens_after(lower(message.in_reply_to + message.references), ""),
                             tokens_after(text, "%20")}) {
        for (const std::string& token : more) {
            if (std::ranges::count(tokens, token) == 0) tokens.push_back(token);
        }
    }
    return tokens;
}

std::optional<GuestReply> read_guest_reply(const mail::Message& message) {
    // Text with no header at all is the user's own saving, and only that has no sender.
    const bool hides_sender =
        message.from.empty() && (message.arrived || !message.message_id.empty());
    GuestReply reply{.tokens = tokens_in(message),
                     .sender = hides_sender ? "an unnamed sender" : message.from,
                     .message_id = message.message_id,
                     .postmark = {message.date.value_or(0), message.arrived.value_or(0)},
                     .may_be_automatic = message.may_be_automatic};
    if (reply.tokens.empty()) return std::nullopt;
    auto typed = tapped_or_typed_in(message.own_text, message);
    reply.is_our_own = !typed;
    if (!typed) return reply;
    if (auto other = tapped_or_typed_in(message.own_alternative, message);
        other && are_run_together(typed->lines, other->lines)) {
        typed = std::move(other);
    }
    reply.lines = std::move(typed->lines);
    reply.link_line = std::move(typed->link_line);
    reply.words = words_in(reply);
    if (message.reaction && !has_own_command(reply)) {
        reply.is_reaction = true;
        reply.lines.assign(is_assent(*message.reaction) ? 1 : 0, "accept");
        reply.words = words_in(reply);
    }
    return reply;
}

GuestWords words_in(const GuestReply& reply) {
    if (reply.link_line.empty()) return understand(reply.lines);
    const LinkLine link = parts_of_link_line(reply.link_line);
    std::vector<std::string> lines = reply.lines;
    std::ranges::replace(lines, link.whole, link.command);
    return understand(std::move(lines), link.comment);
}

std::string find_table_of(std::vector<std::string>& tokens, TokenReader& reader) {
    std::string found;
    for (std::string& token : std::exchange(tokens, {})) {
        const std::string table = reader.table_of(token);
        if (found.empty()) found = table;
        if (!table.empty() && table == found) tokens.push_back(std::move(token));
    }
    return found;
}

std::string identify_reply(const GuestReply& reply) {
    // Without a Message-ID, only the sender tells two people's like replies apart.
    std::vector<std::string> parts = reply.lines;
    parts.push_back(lower(reply.sender));
    return identity_with(reply, parts);
}

bool was_taken_before_upgrade(store::Database& database, const GuestReply& reply) {
    // Its mark was made from the lines above the signature, wherever that began.
    std::vector<std::string> lines = reply.lines;
    std::erase(lines, "");
    for (;; lines.pop_back()) {
        if (store::has_mark(database,
                            marks::reply_taken_before_upgrade(identity_with(reply, lines))))
            return true;
        if (lines.empty() || reply.message_id.empty()) return false;
    }
}

}  // namespace ldb::app

#include "mail/local/mbox.h"

#include <algorithm>

#include "base/text.h"
#include "mail/message/mime.h"
#include "mail/message/parse.h"
#include "mail/message/robots.h"
#include "mail/message/search.h"

namespace ldb::mail {
namespace {

// As in "From ann Fri Dec 25 05:31:33 2026".
bool has_time_and_year(std::string_view line) {
    const auto words = split_words(line);
    const auto is_time = [](std::string_view word) {
        return word.size() >= 5 && word[2] == ':' && parse_int(word.substr(0, 2), 0, 23);
    };
    const auto is_year = [](std::string_view word) { return parse_int(word, 1970, 9999); };
    return words.size() >= 7 && std::ranges::any_of(words, is_time) &&
           std::ranges::any_of(words, [&](auto word) { return is_year(word).has_value(); });
}

// The last line of `text`, with its line feed.
std::string_view last_line(std::string_view text) {
    return text.substr(text.size() < 2 ? 0 : text.rfind('\n', text.size() - 2) + 1);
}

// Where the header starts that has a field at `at`.
std::size_t start_of_header(std::string_view text, std::size_t at) {
    std::size_t start = at;
    while (at > 0) {
        const std::string_view line = last_line(text.substr(0, at));
        const std::string_view name = field_name(line);
        const bool is_folded = (line.front() == ' ' || line.front() == '\t') && !trim(line).empty();
        if (name.empty() && !is_folded) break;
        at -= line.size();
        if (is_mail_field(name)) start = at;
    }
    return start;
}

// Fields that travel with a real message, and that no mail program shows when it quotes one.
bool has_hidden_fields(std::string_view header) {
    return find_field(header, "message-id") || find_field(header, "mime-version") ||
           find_field(header, "content-type") || find_field(header, "content-transfer-encoding") ||
           find_field(header, "received") || find_field(header, "return-path");
}

// As by "--- Below this line is a copy of the message."
bool announces_copy(std::string_view before) {
    constexpr std::size_t kLookBack = 200;
    before.remove_prefix(before.size() - std::min(before.size(), kLookBack));
    const std::string line = lower(trim(last_line(trim(before))));
    return (line.starts_with("--") || line.ends_with(':')) && contains(line, "message");
}

// The offset in `body` of a header that is not a quotation within `message`.
std::size_t find_next_header(const Entity& message, std::string_view body) {
    std::size_t at = body.starts_with("From:") ? 0 : find_line(body, "From:");
    const bool is_handmade = at != kNowhere && !has_hidden_fields(message.header);
    for (std::size_t checked = 0; at != kNowhere; at = find_line(body, "From:", checked)) {
        const std::size_t start = checked + start_of_header(body.substr(checked), at - checked);
        const std::string_view header = split_part(body.substr(start)).header;
        const bool is_own_message =
            has_hidden_fields(header) ||
            (find_field(header, "subject") && !find_field(header, "sent") && is_handmade);
        if (is_own_message && !announces_copy(body.substr(0, start))) return start;
        checked = std::max(at + 1, start + header.size());
    }
    return kNowhere;
}

// Whether the message in `text` is a report, and the header at `next` that of the mail it returns.
bool is_returned(std::string_view text, const Entity& entity, std::size_t next) {
    const std::size_t end = next + split_part(text.substr(next)).header.size();
    const auto report = parse_message(text.substr(0, end));
    return report && may_return_mail(*report, entity);
}

}  // namespace

bool starts_with_separator(std::string_view text) {
    if (!text.starts_with("From ")) return false;
    text = text.substr(0, kSeparatorLookahead);
    const std::string_view line = take_line(text);
    return is_mail_field(field_name(text)) || has_time_and_year(line);
}

std::size_t find_separator(std::string_view text, std::size_t from) {
    std::size_t at = find_line(text, "From ", from);
    while (at != kNowhere && !starts_with_separator(text.substr(at))) {
        at = find_line(text, "From ", at);
    }
    return at;
}

SavedMessage take_saved_message(std::string_view& text) {
    SavedMessage message{text, split_message(text)};
    // The usual multipart of a real mbox need not be searched for a message saved after it.
    if (text.starts_with("From ") && ends_with_last_boundary(message.entity)) {
        text.remove_prefix(text.size());
        return message;
    }
    const bool is_wrapper = starts_with_any_case(message.entity.content_type, "message/");
    // A bounce ends with the mail that it returns, announced or not.
    const bool is_bounce =
        contains(lower(find_field(message.entity.header, "from").value_or("")), "mailer-daemon");
    const std::string_view tail = is_wrapper || is_bounce ? "" : after_parts(message.entity);
    const std::size_t next = find_next_header(message.entity, tail);
    if (next != kNowhere && tail.size() - next < text.size() &&
        !is_returned(text, message.entity, text.size() - (tail.size() - next))) {
        message.raw.remove_suffix(tail.size() - next);
        message.entity.body.remove_suffix(tail.size() - next);
    }
    text.remove_prefix(message.raw.size());
    return message;
}

}  // namespace ldb::mail

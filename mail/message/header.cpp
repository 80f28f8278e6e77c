#include "mail/message/header.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "mail/limits.h"
#include "mail/message/search.h"

namespace ldb::mail {
namespace {

constexpr std::string_view kTagStart = "ldb ";
constexpr std::size_t kTagDigits = 8;

bool is_continuation(std::string_view text) {
    return text.starts_with(' ') || text.starts_with('\t');
}

// Removes and returns a line and those that continue it.
std::string_view take_folded_line(std::string_view& text) {
    const std::string_view start = text;
    do {
        take_line(text);
    } while (is_continuation(text));
    return start.substr(0, start.size() - text.size());
}

std::string_view value_of(std::string_view field) {
    return trim(field.substr(field.find(':') + 1));
}

void pick_out(Entity& entity, std::string_view name, std::string_view field) {
    const auto is = [&](std::string_view wanted) {
        return name.size() == wanted.size() && equals_any_case(name, wanted);
    };
    if (is("content-type")) {
        entity.content_type = value_of(field);
    } else if (is("content-transfer-encoding")) {
        entity.encoding = encoding_named(value_of(field));
    } else if (is("subject") && entity.subject.empty()) {
        entity.subject = value_of(field).substr(0, kLongestSubject);
    } else if (is("in-reply-to")) {
        entity.in_reply_to = value_of(field).substr(0, kLongestSubject);
    } else if (is("references")) {
        entity.references = value_of(field).substr(0, kLongestSubject);
    }
}

bool holds_mail_field(std::string_view header) {
    while (!header.empty()) {
        if (is_mail_field(field_name(take_folded_line(header)))) return true;
    }
    return false;
}

// Removes a quoted string, which `text` starts with, and returns what it stands for.
std::string take_quoted(std::string_view& text) {
    std::string content;
    std::size_t at = 1;
    for (; at < text.size() && text[at] != '"'; ++at) {
        if (text[at] == '\\' && at + 1 < text.size()) ++at;
        if (text[at] != '\r' && text[at] != '\n') content += text[at];
    }
    text.remove_prefix(std::min(at + 1, text.size()));
    return content;
}

std::string_view take_token(std::string_view& text) {
    std::size_t end = 0;
    while (end < text.size() && text[end] != ';' && !is_space(text[end])) ++end;
    const std::string_view token = text.substr(0, end);
    text.remove_prefix(end);
    return token;
}

}  // namespace

Entity split_part(std::string_view text) {
    Entity entity;
    std::string_view rest = text;
    while (!rest.empty() && !rest.starts_with('\n') && !rest.starts_with("\r\n")) {
        std::string_view after = rest;
        const std::string_view field = take_folded_line(after);
        const std::string_view name = field_name(field);
        // A stray line among fields is a fold that lost its space. Any other starts the body.
        if (name.empty() && (rest.size() == text.size() || !is_mail_field(field_name(after)))) {
            break;
        }
        // Text whose lines end in a lone CR would otherwise be one endless field.
        if (after.empty() && contains(trim(field), "\r") && !contains(field, "\r\n")) break;
        pick_out(entity, name, field);
        rest = after;
    }
    entity.header = text.substr(0, text.size() - rest.size());
    if (rest.starts_with('\n') || rest.starts_with("\r\n")) take_line(rest);
    entity.body = rest;
    return entity;
}

Entity split_message(std::string_view text) {
    std::string_view rest = text;
    if (rest.starts_with("\xEF\xBB\xBF")) rest.remove_prefix(3);
    while (rest.starts_with('\n') || rest.starts_with('\r')) rest.remove_prefix(1);
    while (rest.starts_with("From ") || rest.starts_with(">From ")) take_line(rest);
    const Entity entity = split_part(rest);
    return holds_mail_field(entity.header) ? entity : Entity{.body = text};
}

std::string_view field_name(std::string_view line) {
    std::size_t end = 0;
    while (end < line.size() && line[end] > ' ' && line[end] <= '~' && line[end] != ':') ++end;
    return line.substr(0, end < line.size() && line[end] == ':' ? end : 0);
}

bool is_mail_field(std::string_view name) {
    static constexpr auto kStarts = std::to_array<std::string_view>(
        {"x-", "content-", "arc-", "dkim-", "list-", "resent-", "authentication-"});
    static constexpr auto kNames = std::to_array<std::string_view>(
        {"return-path", "received", "from", "to", "cc", "subject", "date", "message-id",
         "mime-version", "delivered-to", "envelope-to", "reply-to", "sender", "references",
         "in-reply-to", "auto-submitted", "precedence"});
    return std::ranges::any_of(kNames, [&](auto known) { return equals_any_case(name, known); }) ||
           std::ranges::any_of(kStarts,
                               [&](auto start) { return starts_with_any_case(name, start); });
}

std::optional<std::string_view> find_field(std::string_view header, std::string_view name) {
    while (!header.empty()) {
        const std::string_view field = take_folded_line(header);
        if (equals_any_case(field_name(field), name)) return value_of(field);
    }
    return std::nullopt;
}

std::string_view main_value(std::string_view value) {
    return take_token(value);
}

std::string parameter(std::string_view value, std::string_view name) {
    take_token(value);
    for (std::size_t equals = value.find('='); equals != kNowhere; equals = value.find('=')) {
        std::string_view key = trim(value.substr(0, equals));
        key.remove_prefix(key.find_last_of("; \t") + 1);
        value = trim(value.substr(equals + 1));
        std::string content =
            value.starts_with('"') ? take_quoted(value) : std::string{take_token(value)};
        if (equals_any_case(key, name)) return content;
    }
    return {};
}

std::string bare_address(std::string_view value) {
    std::string address;
    int comments = 0;
    while (!value.empty()) {
        const char c = value.front();
        if (comments == 0 && c == '"') {
            take_quoted(value);
            continue;
        }
        value.remove_prefix(1);
        if (c == '(') {
            ++comments;
        } else if (comments > 0) {
            comments -= c == ')' ? 1 : 0;
        } else if (c == '<') {
            return std::string{trim(value.substr(0, value.find('>')))};
        } else if (c != ',') {
            address += c;
        } else if (contains(address, "@")) {
            break;
        } else {
            address.clear();
        }
    }
    const auto words = split_words(address);
    return words.size() == 1 ? std::string{words.front()} : "";
}

bool starts_subject_tag(std::string_view text) {
    const std::size_t end = kTagStart.size() + kTagDigits;
    return text.starts_with(kTagStart) && text.size() > end && text[end] == ']' &&
           text.find_first_not_of("0123456789abcdef", kTagStart.size()) == end;
}

std::string_view find_subject_tag(std::string_view text) {
    for (std::size_t at = text.find(kTagStart); at != kNowhere; at = text.find(kTagStart, at + 1)) {
        if (starts_subject_tag(text.substr(at)))
            return text.substr(at + kTagStart.size(), kTagDigits);
    }
    return {};
}

}  // namespace ldb::mail

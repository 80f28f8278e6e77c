#include "mail/imap/response.h"

#include <algorithm>
#include <limits>
#include <span>
#include <utility>

#include "base/charset.h"
#include "base/format.h"
#include "base/text.h"
#include "mail/limits.h"
#include "mail/message/search.h"

namespace ldb::mail {
namespace {

std::optional<std::uint32_t> parse_number(std::string_view text) {
    const auto number = parse_int64(text, 0, std::numeric_limits<std::uint32_t>::max());
    if (!number) return std::nullopt;
    return static_cast<std::uint32_t>(*number);
}

// Removes and returns an atom, a quoted string with its quotes, or a parenthesis.
std::string_view take_item(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    std::size_t end = 1;
    if (text.starts_with('"')) {
        while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2U : 1U;
        ++end;
    } else if (!text.starts_with('(') && !text.starts_with(')')) {
        // The name of a section may hold spaces and parentheses.
        end = text.find_first_of(" ()", starts_with_any_case(text, "BODY[") ? text.find(']') : 0);
    }
    const std::string_view token = text.substr(0, end);
    text.remove_prefix(token.size());
    return token;
}

std::string unquoted(std::string_view token) {
    std::string text;
    for (std::size_t at = 1; at + 1 < token.size(); ++at) {
        text += token[token[at] == '\\' ? ++at : at];
    }
    return text;
}

// Removes "* 12 KIND" and returns the number.
std::optional<std::uint32_t> take_numbered(std::string_view& text, std::string_view kind) {
    if (take_item(text) != "*") return std::nullopt;
    const auto number = parse_number(take_item(text));
    return equals_any_case(take_item(text), kind) ? number : std::nullopt;
}

// Reads values up to the end of the list that is open. Deeper lists than mail can have are cut off.
std::vector<ImapValue> take_values(std::string_view& text, std::span<std::string>& literals,
                                   int depth) {
    std::vector<ImapValue> values;
    if (depth > 4 * kDeepestNesting) text = {};
    for (std::string_view token = take_item(text); !token.empty() && token != ")";
         token = take_item(text)) {
        ImapValue& value = values.emplace_back();
        if (token == "(") {
            value = {.items = take_values(text, literals, depth + 1), .is_list = true};
        } else if (token.starts_with('{') && !literals.empty()) {
            value.text = std::move(literals.front());
            literals = literals.subspan(1);
        } else if (token.starts_with('"')) {
            value.text = unquoted(token);
        } else {
            value = {.text = std::string{token}, .is_nil = equals_any_case(token, "NIL")};
        }
    }
    return values;
}

std::vector<ImapValue> values_in(std::string_view text, std::span<std::string> literals) {
    return take_values(text, literals, 0);
}

// Only a line of data can announce one: a status line's text may end in anything.
std::optional<std::size_t> literal_announced(std::string_view response) {
    if (!response.ends_with('}')) return std::nullopt;
    const std::size_t open = response.rfind('{');
    if (open == kNowhere || !response.starts_with("* ")) return std::nullopt;
    for (const std::string_view status : {"* OK ", "* NO ", "* BAD ", "* BYE "}) {
        if (starts_with_any_case(response, status)) return std::nullopt;
    }
    return parse_int64(response.substr(open + 1, response.size() - open - 2), 0,
                       std::numeric_limits<std::int64_t>::max() / 2);
}

}  // namespace

void ImapStream::add(std::string_view bytes) {
    bytes_.erase(0, std::exchange(taken_, 0));
    bytes_ += bytes;
}

Result<std::optional<ImapResponse>> ImapStream::next() {
    while (true) {
        std::string_view rest = std::string_view{bytes_}.substr(taken_);
        const std::size_t line_feed = awaited_literal_ ? kNowhere : rest.find('\n', searched_);
        const std::size_t size = awaited_literal_.value_or(std::min(line_feed, rest.size()) + 1);
        if (partial_size_ + size > kLargestImapResponse) {
            return Error{fmt::format("the server sent a response larger than the limit of {} MB",
                                     kLargestImapResponse / kMegabyte)};
        }
        searched_ = size > rest.size() && !awaited_literal_ ? rest.size() : 0;
        if (size > rest.size()) return std::optional<ImapResponse>{};
        taken_ += size;
        partial_size_ += size;
        if (std::exchange(awaited_literal_, std::nullopt)) {
            partial_.literals.emplace_back(rest.substr(0, size));
            partial_size_ += sizeof(std::string);
            continue;
        }
        const std::string_view line = take_line(rest);
        partial_.text += line;
        if (contains(line, "{")) awaited_literal_ = literal_announced(partial_.text);
        if (!awaited_literal_) {
            partial_size_ = 0;
            return std::optional{std::exchange(partial_, {})};
        }
    }
}

std::optional<std::uint32_t> response_code(const ImapResponse& response, std::string_view name) {
    const std::string start = fmt::format("* OK [{} ", name);
    if (!starts_with_any_case(response.text, start)) return std::nullopt;
    const std::string_view rest = std::string_view{response.text}.substr(start.size());
    return parse_number(rest.substr(0, rest.find(']')));
}

std::optional<std::uint32_t> message_count(const ImapResponse& response) {
    std::string_view text = response.text;
    return take_numbered(text, "EXISTS");
}

std::vector<std::uint32_t> search_hits(const ImapResponse& response) {
    std::string_view text = response.text;
    std::vector<std::uint32_t> hits;
    if (take_item(text) != "*" || !equals_any_case(take_item(text), "SEARCH")) return hits;
    while (const auto number = parse_number(take_item(text))) hits.push_back(*number);
    return hits;
}

std::optional<Fetched> fetched_message(ImapResponse response) {
    constexpr std::string_view kSection = "BODY[";
    std::string_view text = response.text;
    if (!take_numbered(text, "FETCH") || take_item(text) != "(") return std::nullopt;
    std::vector<ImapValue> values = values_in(text, response.literals);
    Fetched message;
    for (std::size_t at = 0; at + 1 < values.size(); at += 2) {
        const std::string name = upper(values[at].text);
        ImapValue& value = values[at + 1];
        if (name == "UID") {
            message.uid = parse_number(value.text).value_or(0);
        } else if (name == "FLAGS") {
            message.is_deleted = std::ranges::any_of(value.items, [](const ImapValue& flag) {
                return equals_any_case(flag.text, "\\Deleted");
            });
        } else if (name == "INTERNALDATE") {
            message.internal_date = std::move(value.text);
        } else if (name == "BODYSTRUCTURE") {
            message.structure = std::move(value);
        } else if (name.starts_with(kSection) && !value.is_nil) {
            message.sections[name.substr(0, name.find(']')).substr(kSection.size())] =
                std::move(value.text);
        }
    }
    if (message.uid == 0) return std::nullopt;
    return message;
}

std::optional<ListedMailbox> listed_mailbox(ImapResponse response) {
    std::string_view text = response.text;
    if (take_item(text) != "*" || !equals_any_case(take_item(text), "LIST")) return std::nullopt;
    const std::vector<ImapValue> values = values_in(text, response.literals);
    if (values.size() < 3) return std::nullopt;
    ListedMailbox mailbox{.name = values[2].text,
                          .delimiter = values[1].is_nil ? "" : values[1].text};
    for (const ImapValue& attribute : values[0].items) {
        mailbox.attributes.push_back(lower(attribute.text));
    }
    return mailbox;
}

std::string server_spelling(std::string_view name) {
    return to_imap_utf7(name);
}

std::string imap_quoted(std::string_view text) {
    std::string word = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\') word += '\\';
        if (c != '\r' && c != '\n') word += c;
    }
    return word + '"';
}

}  // namespace ldb::mail

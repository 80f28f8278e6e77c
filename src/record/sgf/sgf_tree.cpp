#include "record/sgf/sgf_tree.h"

#include <algorithm>

#include "base/text.h"

namespace ldb::record {
namespace {

void skip_spaces(std::string_view& text) {
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
}

// Removes "[value]" and returns what is inside; nothing if the text ends first.
std::optional<std::string_view> take_value(std::string_view& text) {
    for (std::size_t end = text.find(']'); end != std::string_view::npos;
         end = text.find(']', end + 1)) {
        const std::size_t backslashes = end - 1 - text.find_last_not_of('\\', end - 1);
        if (backslashes % 2 != 0) continue;
        const std::string_view value = text.substr(1, end - 1);
        text.remove_prefix(end + 1);
        skip_spaces(text);
        return value;
    }
    text.remove_prefix(text.size());
    return std::nullopt;
}

std::string unescaped(std::string_view value) {
    std::string text;
    for (std::size_t at = 0; at < value.size(); ++at) {
        const bool is_escape = value[at] == '\\' && at + 1 < value.size();
        if (is_escape) at += value.substr(at + 1, 2) == "\r\n" ? 2U : 1U;
        // An escaped line end stands for nothing.
        if (!is_escape || (value[at] != '\n' && value[at] != '\r')) text += value[at];
    }
    return text;
}

}  // namespace

std::vector<std::string> SgfProperty::values() const {
    // No list that matters here is longer than one of all thirty checkers.
    constexpr std::size_t kMostValues = 64;
    std::vector<std::string> all;
    for (std::string_view rest = bracketed; !rest.empty() && all.size() < kMostValues;) {
        all.push_back(unescaped(take_value(rest).value_or("")));
    }
    return all;
}

std::string SgfProperty::value() const {
    std::string_view rest = bracketed;
    return unescaped(take_value(rest).value_or(""));
}

bool SgfCursor::next_game() {
    while (!rest_.empty()) {
        if (depth_ > 0 && rest_.front() == '[') {
            take_value(rest_);
            continue;
        }
        const char c = rest_.front();
        rest_.remove_prefix(1);
        if (c == ')' && depth_ > 0) --depth_;
        if (c != '(') continue;
        skip_spaces(rest_);
        if (depth_ > 0) {
            ++depth_;
        } else if (rest_.starts_with(';')) {
            depth_ = 1;
            return true;
        }
    }
    return false;
}

// The main line takes the first branch each time, so it ends at the first closing parenthesis.
bool SgfCursor::next_node() {
    while (next_property()) {
    }
    if (!rest_.starts_with(';')) return false;
    rest_.remove_prefix(1);
    return true;
}

std::optional<SgfProperty> SgfCursor::next_property() {
    while (!rest_.empty() && rest_.front() != ';' && rest_.front() != ')') {
        std::size_t letters = 0;
        while (letters < rest_.size() && is_letter(rest_[letters])) ++letters;
        if (letters == 0 && rest_.front() != '[') {
            if (rest_.front() == '(') ++depth_;
            rest_.remove_prefix(1);
            continue;
        }
        const std::string_view name = rest_.substr(0, letters);
        rest_.remove_prefix(letters);
        skip_spaces(rest_);
        const std::string_view start = rest_;
        while (rest_.starts_with('[')) {
            if (!take_value(rest_)) return std::nullopt;
        }
        if (start.size() > rest_.size()) {
            return SgfProperty{name, start.substr(0, start.size() - rest_.size())};
        }
    }
    return std::nullopt;
}

std::string sgf_escaped(std::string_view text) {
    return replace_all(replace_all(text, "\\", "\\\\"), "]", "\\]");
}

}  // namespace ldb::record

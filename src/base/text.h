// Cutting, comparing and counting text. Case and white space mean the ASCII ones, in any locale.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ldb {

constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}
constexpr bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}
constexpr char lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c;
}
constexpr char upper(char c) {
    return c >= 'a' && c <= 'z' ? static_cast<char>(c - 32) : c;
}
constexpr bool is_letter(char c) {
    return lower(c) >= 'a' && lower(c) <= 'z';
}
constexpr bool is_alphanumeric(char c) {
    return is_letter(c) || is_digit(c);
}

std::string lower(std::string_view text);
std::string upper(std::string_view text);
std::string capitalized(std::string text);
std::string_view trim(std::string_view text);

bool equals_any_case(std::string_view a, std::string_view b);
bool starts_with_any_case(std::string_view text, std::string_view prefix);
bool contains(std::string_view text, std::string_view part);

using Phrases = std::initializer_list<std::string_view>;
bool is_one_of(std::string_view word, Phrases words);
bool contains_any(std::string_view text, Phrases parts);
// In any case.
bool starts_with_any(std::string_view text, Phrases prefixes);

// The views point into `text`.
std::vector<std::string_view> split(std::string_view text, char separator);
std::vector<std::string_view> split_words(std::string_view text);
// Lines end in LF, CRLF or a lone CR. A last line needs no ending.
std::vector<std::string_view> split_lines(std::string_view text);

std::string join(const std::vector<std::string>& parts, std::string_view separator);
// "a, b or c"
std::string join_choices(const std::vector<std::string>& choices);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

// The whole of `text` as a decimal number from `least` to `most`.
std::optional<std::int64_t> parse_int64(std::string_view text, std::int64_t least,
                                        std::int64_t most);
std::optional<int> parse_int(std::string_view text, int least, int most);

// "1 point", "2 points"
std::string count_of(std::int64_t count, std::string_view noun);

// The candidate that `word` is most likely a slip for, if any is close.
std::optional<std::string> nearest(std::string_view word,
                                   const std::vector<std::string>& candidates);

}  // namespace ldb

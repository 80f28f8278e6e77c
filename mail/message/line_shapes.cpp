#include "mail/message/line_shapes.h"

#include <algorithm>

#include "base/characters.h"
#include "base/charset.h"
#include "base/text.h"
#include "mail/message/search.h"

namespace ldb::mail {
namespace {

bool has_digits_at(std::string_view line, std::size_t at, std::size_t count) {
    return at + count <= line.size() && std::ranges::all_of(line.substr(at, count), is_digit);
}

}  // namespace

Lines skip_blanks(Lines lines) {
    while (!lines.empty() && lines.front().empty()) lines = lines.subspan(1);
    return lines;
}

Lines first_paragraph(Lines lines, std::size_t most) {
    std::size_t count = 0;
    while (count < std::min(most, lines.size()) && !lines[count].empty() &&
           !is_quoted(lines[count])) {
        ++count;
    }
    return lines.first(count);
}

std::string joined(Lines lines) {
    return std::string{trim(join({lines.begin(), lines.end()}, " "))};
}

bool is_quoted(std::string_view line) {
    return line.starts_with('>');
}

bool is_rule(std::string_view line) {
    constexpr std::u32string_view kStrokes = U"-_=*~#+.·•─━═—–＝－";
    if (line == "...") return false;
    int strokes = 0;
    while (!line.empty()) {
        const char32_t c = take_character(line);
        if (c == ' ') continue;
        if (kStrokes.find(c) == kNowhere) return false;
        ++strokes;
    }
    return strokes >= 3;
}

bool has_year(std::string_view written) {
    const std::string line = with_ascii_digits(written);
    for (std::size_t at = line.find("20"); at != kNowhere; at = line.find("20", at + 1)) {
        const bool starts_number = at == 0 || !is_digit(line[at - 1]);
        if (starts_number && has_digits_at(line, at, 4) && !has_digits_at(line, at, 5)) return true;
    }
    return false;
}

bool has_time(std::string_view written) {
    const std::string line = with_ascii_digits(written);
    for (std::size_t at = line.find(':', 1); at != kNowhere; at = line.find(':', at + 1)) {
        if (is_digit(line[at - 1]) && has_digits_at(line, at + 1, 2)) return true;
    }
    return false;
}

bool has_address(std::string_view line) {
    for (std::size_t at = line.find('@', 1); at != kNowhere; at = line.find('@', at + 1)) {
        if (at + 1 < line.size() && is_alphanumeric(line[at - 1]) && is_alphanumeric(line[at + 1]))
            return true;
    }
    return false;
}

Labelled split_label(std::string_view line) {
    constexpr std::size_t kLongestLabel = 36;
    if (line.starts_with('*')) line.remove_prefix(1);
    const std::size_t colon = line.substr(0, kLongestLabel).find(':');
    if (colon == kNowhere || is_quoted(line)) return {};
    std::string_view label = trim(line.substr(0, colon));
    std::string_view value = line.substr(colon + 1);
    if (label.ends_with('*')) label.remove_suffix(1);
    if (value.starts_with('*')) value.remove_prefix(1);
    if (std::ranges::any_of(label, is_digit) || value.starts_with("//")) return {};
    return {label, trim(value)};
}

bool is_name(std::string_view text) {
    const auto words = split_words(text);
    return words.size() >= 2 && words.size() <= 4 && !ends_sentence(text) &&
           std::ranges::all_of(words, [](std::string_view word) {
               return std::ranges::none_of(word, is_digit) && is_capital(take_character(word));
           });
}

bool is_shouted(std::string_view text) {
    int capitals = 0;
    while (!text.empty()) {
        const char32_t c = take_character(text);
        if (is_capital(c)) {
            ++capitals;
        } else if (is_small_letter(c)) {
            return false;
        }
    }
    return capitals >= 4;
}

bool ends_sentence(std::string_view line) {
    const Phrases stops{".", "!", "?", "…", "。", "！", "？", "।", "؟", ":)", ":-)", ";)", ":("};
    const bool ends_with_emoji = line.size() >= 4 && line.substr(line.size() - 4, 2) == "\xF0\x9F";
    return ends_with_emoji ||
           std::ranges::any_of(stops, [&](std::string_view stop) { return line.ends_with(stop); });
}

bool is_personal(std::string_view text) {
    const auto is_first_person = [](std::string_view word) {
        word = word.substr(0, word.find_first_of(",.!?"));
        return word == "I" || word.starts_with("I'") || word.starts_with("I’") ||
               starts_with_any(word, {"j'", "j’"}) ||
               is_one_of(lower(word), {"my", "me", "ich", "mein", "mir", "mich", "ik", "mijn",
                                       "moi", "yo", "io", "jag", "jeg", "я", "Я"});
    };
    return std::ranges::any_of(split_words(text), is_first_person) ||
           contains_any(text, {"私は", "私の", "僕"});
}

}  // namespace ldb::mail

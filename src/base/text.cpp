#include "base/text.h"

#include <algorithm>
#include <charconv>
#include <numeric>

#include "base/format.h"

namespace ldb {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char from : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replaced = diagonal + (from == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::string lower(std::string_view text) {
    std::string result{text};
    for (char& c : result) c = lower(c);
    return result;
}

std::string upper(std::string_view text) {
    std::string result{text};
    for (char& c : result) c = upper(c);
    return result;
}

std::string capitalized(std::string text) {
    if (!text.empty()) text.front() = upper(text.front());
    return text;
}

std::string_view trim(std::string_view text) {
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    return text;
}

bool equals_any_case(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, [](char x, char y) { return lower(x) == lower(y); });
}

bool starts_with_any_case(std::string_view text, std::string_view prefix) {
    return equals_any_case(text.substr(0, prefix.size()), prefix);
}

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

bool is_one_of(std::string_view word, Phrases words) {
    return std::ranges::find(words, word) != words.end();
}

bool contains_any(std::string_view text, Phrases parts) {
    return std::ranges::any_of(parts, [&](auto part) { return contains(text, part); });
}

bool starts_with_any(std::string_view text, Phrases prefixes) {
    return std::ranges::any_of(prefixes, [&](auto one) { return starts_with_any_case(text, one); });
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    while (true) {
        const std::size_t end = text.find(separator);
        parts.push_back(text.substr(0, end));
        if (end == std::string_view::npos) return parts;
        text.remove_prefix(end + 1);
    }
}

std::vector<std::string_view> split_words(std::string_view text) {
    std::vector<std::string_view> words;
    for (std::size_t start = 0; start < text.size();) {
        std::size_t end = start;
        while (end < text.size() && !is_space(text[end])) ++end;
        if (end > start) words.push_back(text.substr(start, end - start));
        start = end + 1;
    }
    return words;
}

std::vector<std::string_view> split_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        std::size_t end = 0;
        while (end < text.size() && text[end] != '\n' && text[end] != '\r') ++end;
        lines.push_back(text.substr(0, end));
        text.remove_prefix(end);
        text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    }
    return lines;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    std::string joined;
    for (const std::string& part : parts) {
        if (&part != &parts.front()) joined += separator;
        joined += part;
    }
    return joined;
}

std::string join_choices(const std::vector<std::string>& choices) {
    if (choices.size() < 2) return join(choices, "");
    return join({choices.begin(), choices.end() - 1}, ", ") + " or " + choices.back();
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

std::optional<std::int64_t> parse_int64(std::string_view text, std::int64_t least,
                                        std::int64_t most) {
    std::int64_t value = 0;
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    if (error != std::errc{} || stop != end || value < least || value > most) return std::nullopt;
    return value;
}

std::optional<int> parse_int(std::string_view text, int least, int most) {
    const auto value = parse_int64(text, least, most);
    if (!value) return std::nullopt;
    return static_cast<int>(*value);
}

std::string count_of(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::optional<std::string> nearest(std::string_view word,
                                   const std::vector<std::string>& candidates) {
    constexpr std::size_t kLongestWord = 40;
    word = word.substr(0, kLongestWord);
    std::optional<std::string> best;
    std::size_t best_distance =
        std::min(word.size(), std::max<std::size_t>(3, word.size() / 2 + 1));
    for (const std::string& candidate : candidates) {
        const bool cut_short = word.size() > 1 && candidate.starts_with(word);
        const std::size_t distance = cut_short ? 1 : edit_distance(word, candidate);
        if (distance < best_distance) {
            best = candidate;
            best_distance = distance;
        }
    }
    return best;
}

}  // namespace ldb

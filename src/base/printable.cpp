#include "base/printable.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/characters.h"
#include "base/charset.h"
#include "base/text.h"

namespace ldb {
namespace {

struct Range {
    char32_t first;
    char32_t last;
};

template <std::size_t kCount>
bool is_in(const std::array<Range, kCount>& ranges, char32_t c) {
    return std::ranges::any_of(ranges, [c](Range r) { return c >= r.first && c <= r.last; });
}

// These sets are part of the packet format, which allows only printable text: do not widen them.
constexpr std::array<Range, 3> kBreaks{{{'\t', '\r'}, {0x85, 0x85}, {0x2028, 0x2029}}};
constexpr std::array<Range, 6> kControls{{{0, 0x1F},
                                          {0x7F, 0x9F},
                                          {0x200E, 0x200F},
                                          {0x202A, 0x202E},
                                          {0x2066, 0x2069},
                                          {0xFEFF, 0xFEFF}}};

// Stored keys are hashes of folded names, so no character may gain or lose a likeness.
std::string ascii_likeness(char32_t c) {
    // Unicode does not take these apart into a letter and an accent.
    constexpr std::u32string_view kWhole = U"Ð×ØÞð÷øþĐđĦħıĲĳĸĿŀŁłŉŊŋŦŧſ";
    constexpr std::string_view kPlain = "DxOTd/otDdHhiIikLlLlnNnTts";
    constexpr std::array<std::pair<std::u32string_view, std::string_view>, 11> kLikenesses{
        {{U"ß", "ss"},
         {U"æ", "ae"},
         {U"Æ", "AE"},
         {U"œ", "oe"},
         {U"Œ", "OE"},
         {U"‘’‚′", "'"},
         {U"“”„«»", "\""},
         {U"‐‑‒–—―−", "-"},
         {U"…", "..."},
         {U"⁄∕／", "/"},
         {U"\u00A0\u2002\u2003\u2009\u202F\u3000", " "}}};
    for (const auto& [characters, likeness] : kLikenesses) {
        if (characters.find(c) != std::u32string_view::npos) return std::string{likeness};
    }
    if (const std::size_t at = kWhole.find(c); at != std::u32string_view::npos) return {kPlain[at]};
    if (c >= U'À' && c <= U'ž') return {static_cast<char>(without_accents(c))};
    return columns_of(c) == 0 ? "" : "?";
}

void wrap_line(std::string_view line, int columns, std::vector<std::string>& lines) {
    while (columns_of(line) > columns) {
        std::size_t cut = clipped(line, columns).size();
        if (const std::size_t space = line.rfind(' ', cut);
            space != std::string_view::npos && space > 0) {
            cut = space;
        }
        if (cut == 0) break;
        lines.emplace_back(line.substr(0, cut));
        line = trim(line.substr(cut));
    }
    lines.emplace_back(line);
}

}  // namespace

std::string printable(std::string_view text) {
    std::string safe;
    while (!text.empty()) {
        const char32_t c = take_character(text);
        if (c >= ' ' && c < 0x7F) {
            safe += static_cast<char>(c);
        } else if (is_in(kBreaks, c)) {
            safe += ' ';
        } else if (!is_in(kControls, c)) {
            append_character(safe, c);
        }
    }
    return safe;
}

std::string printable_lines(std::string_view text) {
    std::string safe;
    for (const std::string_view line : split_lines(text)) safe += printable(line) + '\n';
    if (!safe.empty() && !text.ends_with('\n') && !text.ends_with('\r')) safe.pop_back();
    return safe;
}

std::string to_ascii(std::string_view text) {
    std::string ascii;
    while (!text.empty()) {
        const char32_t c = take_character(text);
        if (c < 0x80) {
            ascii += static_cast<char>(c);
        } else {
            ascii += ascii_likeness(c);
        }
    }
    return ascii;
}

std::string folded(std::string_view text) {
    std::string plain;
    for (const char32_t c : to_characters(text)) {
        const std::string likeness =
            c < 0x80 ? std::string{static_cast<char>(c)} : ascii_likeness(c);
        if (likeness != "?") {
            plain += lower(likeness);
        } else {
            append_character(plain, without_case(c));
        }
    }
    return plain;
}

int columns_of(char32_t character) {
    if (character < 0x300) return 1;
    return takes_no_room(character) ? 0 : is_double_width(character) ? 2 : 1;
}

int columns_of(std::string_view text) {
    int columns = 0;
    while (!text.empty()) columns += columns_of(take_character(text));
    return columns;
}

std::string clipped(std::string_view text, int columns) {
    std::string kept;
    while (!text.empty()) {
        const char32_t c = take_character(text);
        columns -= columns_of(c);
        if (columns < 0) break;
        append_character(kept, c);
    }
    return kept;
}

std::string padded(std::string_view text, int columns) {
    std::string kept = clipped(text, columns);
    kept.append(static_cast<std::size_t>(std::max(0, columns - columns_of(kept))), ' ');
    return kept;
}

std::vector<std::string> wrapped(std::string_view text, int columns) {
    std::vector<std::string> lines;
    for (const std::string_view line : split_lines(text)) wrap_line(line, columns, lines);
    return lines;
}

std::string_view first_bytes(std::string_view text, std::size_t bytes) {
    if (text.size() <= bytes) return text;
    while (bytes > 0 && (static_cast<unsigned char>(text[bytes]) & 0xC0) == 0x80) --bytes;
    return text.substr(0, bytes);
}

}  // namespace ldb

#include "base/printable.h"

#if __has_include(<xlocale.h>)
#include <xlocale.h>
#endif

#include <algorithm>
#include <array>
#include <clocale>
#include <cwchar>
#include <cwctype>
#include <memory>
#include <type_traits>
#include <utility>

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

// The C library's word on characters, which curses also goes by, but whatever the user's locale is.
class UnicodeLocale {
public:
    UnicodeLocale() : usual_{uselocale(shared())} {}
    UnicodeLocale(const UnicodeLocale&) = delete;
    UnicodeLocale& operator=(const UnicodeLocale&) = delete;
    ~UnicodeLocale() { uselocale(usual_); }

private:
    // No name for it is known on every system. With none, the user's locale stays.
    static locale_t shared() {
        static const std::unique_ptr<std::remove_pointer_t<locale_t>, decltype(&freelocale)> found{
            [] {
                locale_t locale{};
                for (const char* name : {"C.UTF-8", "en_US.UTF-8", "UTF-8"}) {
                    if (locale == locale_t{}) locale = newlocale(LC_CTYPE_MASK, name, locale_t{});
                }
                return locale;
            }(),
            freelocale};
        return found.get();
    }

    locale_t usual_;
};

std::string ascii_likeness(char32_t c) {
    // U+00C0 to U+017F with the accents taken off.
    constexpr std::string_view kLatin =
        "AAAAAAACEEEEIIIIDNOOOOOxOUUUUYTsaaaaaaaceeeeiiiidnooooo/ouuuuyty"
        "AaAaAaCcCcCcCcDdDdEeEeEeEeEeGgGgGgGgHhHhIiIiIiIiIiIiJjKkkLlLlLlL"
        "lLlNnNnNnnNnOoOoOoOoRrRrRrSsSsSsSsTtTtTtUuUuUuUuUuUuWwYyYZzZzZzs";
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
    if (c >= 0xC0 && c < 0xC0 + kLatin.size()) return {kLatin[c - 0xC0]};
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
    const UnicodeLocale unicode;
    std::string plain;
    for (const char32_t c : to_characters(text)) {
        const std::string likeness =
            c < 0x80 ? std::string{static_cast<char>(c)} : ascii_likeness(c);
        if (likeness != "?") {
            plain += lower(likeness);
        } else {
            append_character(
                plain, static_cast<char32_t>(std::towlower(std::towupper(static_cast<wint_t>(c)))));
        }
    }
    return plain;
}

int columns_of(char32_t character) {
    if (character < 0x300) return 1;
    const UnicodeLocale unicode;
    const int columns = wcwidth(static_cast<wchar_t>(character));
    return columns < 0 ? 1 : columns;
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

#include "base/charset.h"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "base/text.h"

namespace ldb {
namespace {

enum class ByteOrder { little, big };

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";

constexpr char32_t byte_at(std::string_view bytes, std::size_t index) {
    return static_cast<unsigned char>(bytes[index]);
}

constexpr bool is_surrogate(char32_t c) {
    return c >= 0xD800 && c < 0xE000;
}

std::optional<char32_t> take_well_formed(std::string_view& text) {
    const char32_t lead = byte_at(text, 0);
    if (lead < 0x80) {
        text.remove_prefix(1);
        return lead;
    }
    const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return std::nullopt;
    char32_t character = lead & (0x7FU >> length);
    for (std::size_t i = 1; i < length; ++i) {
        if ((byte_at(text, i) & 0xC0) != 0x80) return std::nullopt;
        character = character << 6 | (byte_at(text, i) & 0x3F);
    }
    constexpr std::array<char32_t, 5> kLeast{0, 0, 0x80, 0x800, 0x10000};
    if (character < kLeast[length] || character > 0x10FFFF || is_surrogate(character)) {
        return std::nullopt;
    }
    text.remove_prefix(length);
    return character;
}

std::optional<ByteOrder> utf16_order(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE")) return ByteOrder::little;
    if (bytes.starts_with("\xFE\xFF")) return ByteOrder::big;
    const std::size_t pairs = std::min<std::size_t>(bytes.size() / 2, 32);
    std::size_t little = 0;
    std::size_t big = 0;
    for (std::size_t i = 0; i < pairs; ++i) {
        const bool first_zero = bytes[2 * i] == 0;
        const bool second_zero = bytes[2 * i + 1] == 0;
        if (first_zero != second_zero) ++(second_zero ? little : big);
    }
    if (2 * little > pairs) return ByteOrder::little;
    if (2 * big > pairs) return ByteOrder::big;
    return std::nullopt;
}

std::string from_utf16(std::string_view bytes, ByteOrder order) {
    const std::size_t high = order == ByteOrder::big ? 0 : 1;
    const auto unit = [&](std::size_t at) -> char32_t {
        return byte_at(bytes, at + high) << 8 | byte_at(bytes, at + 1 - high);
    };
    std::string text;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        char32_t character = unit(at);
        if (character >> 10 == 0x36 && at + 3 < bytes.size() && unit(at + 2) >> 10 == 0x37) {
            at += 2;
            character = 0x10000 + ((character & 0x3FF) << 10 | (unit(at) & 0x3FF));
        }
        if (character == 0xFEFF) continue;
        append_character(text, is_surrogate(character) ? kReplacementCharacter : character);
    }
    return text;
}

char32_t from_windows_1252(char32_t byte) {
    constexpr std::u32string_view kExtension = U"€�‚ƒ„…†‡ˆ‰Š‹Œ�Ž��‘’“”•–—˜™š›œ�žŸ";
    return byte >= 0x80 && byte < 0xA0 ? kExtension[byte - 0x80] : byte;
}

std::optional<std::string> convert(std::string_view bytes, const std::string& charset) {
    iconv_t opened = iconv_open("UTF-8", charset.c_str());
    if (reinterpret_cast<std::intptr_t>(opened) == -1) return std::nullopt;
    const std::unique_ptr<void, int (*)(iconv_t)> converter{opened, iconv_close};
    std::string input{bytes};
    std::string output(4 * bytes.size(), '\0');
    char* in = input.data();
    char* out = output.data();
    std::size_t in_left = input.size();
    std::size_t out_left = output.size();
    iconv(converter.get(), &in, &in_left, &out, &out_left);
    if (in_left != 0) return std::nullopt;
    output.resize(output.size() - out_left);
    return output;
}

}  // namespace

char32_t take_character(std::string_view& text) {
    if (const auto character = take_well_formed(text)) return *character;
    text.remove_prefix(1);
    return kReplacementCharacter;
}

void append_character(std::string& text, char32_t character) {
    if (character < 0x80) {
        text += static_cast<char>(character);
        return;
    }
    const int trailing = character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    text += static_cast<char>(0xFF80U >> trailing | character >> (6 * trailing));
    for (int i = trailing - 1; i >= 0; --i) {
        text += static_cast<char>(0x80 | (character >> (6 * i) & 0x3F));
    }
}

std::u32string to_characters(std::string_view text) {
    std::u32string characters;
    while (!text.empty()) characters += take_character(text);
    return characters;
}

std::string to_utf8(std::u32string_view characters) {
    std::string text;
    for (const char32_t character : characters) append_character(text, character);
    return text;
}

bool is_ascii(std::string_view bytes) {
    // With no early exit the compiler makes vector code of it.
    unsigned char seen = 0;
    for (const char c : bytes) seen |= static_cast<unsigned char>(c);
    return seen < 0x80;
}

bool is_utf8(std::string_view bytes) {
    while (!bytes.empty()) {
        if (!take_well_formed(bytes)) return false;
    }
    return true;
}

bool is_utf16(std::string_view bytes) {
    return utf16_order(bytes).has_value();
}

std::string decode_text(std::string_view bytes) {
    if (const auto order = utf16_order(bytes)) return from_utf16(bytes, *order);
    while (bytes.starts_with(kUtf8Mark)) bytes.remove_prefix(kUtf8Mark.size());
    if (is_ascii(bytes)) return std::string{bytes};
    // Character by character, since a file edited with two programs can hold both kinds.
    std::string text;
    while (!bytes.empty()) {
        if (const auto character = take_well_formed(bytes)) {
            append_character(text, *character);
        } else {
            append_character(text, from_windows_1252(byte_at(bytes, 0)));
            bytes.remove_prefix(1);
        }
    }
    return text;
}

std::string decode_text(std::string_view bytes, std::string_view charset) {
    const std::string name = lower(charset);
    const bool is_plain_name = std::ranges::all_of(
        name, [](char c) { return is_alphanumeric(c) || c == '-' || c == '_'; });
    const bool is_guessable = name.empty() || name == "utf-8" || name == "us-ascii" ||
                              name == "iso-8859-1" || name == "windows-1252" || is_utf16(bytes);
    if (is_plain_name && !is_guessable) {
        if (auto text = convert(bytes, name)) return *std::move(text);
    }
    return decode_text(bytes);
}

}  // namespace ldb

#include "base/charset.h"

#include <unicode/ucnv.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>

#include "base/text.h"

namespace ldb {
namespace {

constexpr const char* kUtf8 = "UTF-8";
constexpr const char* kWestern = "windows-1252";
constexpr std::string_view kByteOrderMark = "\uFEFF";

// Negative for a byte that starts no UTF-8 character. Only that byte is then removed.
UChar32 take_well_formed(std::string_view& text) {
    const auto* const bytes = reinterpret_cast<const std::uint8_t*>(text.data());
    const auto size = static_cast<std::int32_t>(std::min<std::size_t>(text.size(), U8_MAX_LENGTH));
    std::int32_t length = 0;
    UChar32 character = 0;
    U8_NEXT(bytes, length, size, character);
    text.remove_prefix(character < 0 ? 1 : static_cast<std::size_t>(length));
    return character;
}

// Nothing if ICU does not know one of the sets.
std::optional<std::string> convert(std::string_view bytes, const char* from, const char* to) {
    std::string converted(bytes.size(), '\0');
    UErrorCode status = U_BUFFER_OVERFLOW_ERROR;
    // A first try that lacks room says how much is needed.
    while (status == U_BUFFER_OVERFLOW_ERROR) {
        status = U_ZERO_ERROR;
        converted.resize(static_cast<std::size_t>(ucnv_convert(
            to, from, converted.data(), static_cast<std::int32_t>(converted.size()),
            bytes.empty() ? "" : bytes.data(), static_cast<std::int32_t>(bytes.size()), &status)));
    }
    if (U_FAILURE(status) != 0) return std::nullopt;
    return converted;
}

// Null for other text. Mail that is saved as UTF-16 often has no mark.
const char* utf16_kind(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
    if (bytes.starts_with("\xFE\xFF")) return "UTF-16BE";
    const std::size_t pairs = std::min<std::size_t>(bytes.size() / 2, 32);
    std::size_t little = 0;
    std::size_t big = 0;
    for (std::size_t i = 0; i < pairs; ++i) {
        const bool first_zero = bytes[2 * i] == 0;
        const bool second_zero = bytes[2 * i + 1] == 0;
        if (first_zero != second_zero) ++(second_zero ? little : big);
    }
    return 2 * little > pairs ? "UTF-16LE" : 2 * big > pairs ? "UTF-16BE" : nullptr;
}

// The one name that ICU has for all the labels of a set, or else the label itself.
std::string set_named(const char* label) {
    UErrorCode status = U_ZERO_ERROR;
    const char* const name = ucnv_getAlias(label, 0, &status);
    return name != nullptr ? name : lower(label);
}

// Mail programs label text with the standard that their own character set extends, so these are
// read as browsers read them.
std::string set_meant_by(std::string_view label) {
    static const auto wider = [] {
        std::map<std::string, std::string> sets;
        const auto read_as = [&](const char* wide, std::initializer_list<const char*> labels) {
            for (const char* narrow : labels) sets.emplace(set_named(narrow), wide);
        };
        read_as(kWestern, {"us-ascii", "iso-8859-1", kWestern});
        read_as("windows-1254", {"iso-8859-9"});
        read_as("windows-874", {"iso-8859-11", "cp874", "dos-874"});
        read_as("windows-949", {"euc-kr", "cp949", "uhc"});
        read_as("gb18030", {"gb2312", "gb_2312-80", "gbk"});
        read_as("big5-hkscs", {"big5", "cn-big5"});
        read_as("iso-2022-jp", {"cp50220", "cp50221"});
        read_as("UTF-16LE", {"utf-16"});
        return sets;
    }();
    while (label.size() > 2 && starts_with_any_case(label, "x-")) label.remove_prefix(2);
    const std::string name = set_named(std::string{label}.c_str());
    const auto found = wider.find(name);
    return found == wider.end() ? name : found->second;
}

// ICU would take other names for files of its own, or for options.
bool is_plain_label(std::string_view label) {
    return std::ranges::all_of(
        label, [](char c) { return is_alphanumeric(c) || c == '-' || c == '_' || c == ':'; });
}

}  // namespace

char32_t take_character(std::string_view& text) {
    const UChar32 character = take_well_formed(text);
    return character < 0 ? kReplacementCharacter : static_cast<char32_t>(character);
}

void append_character(std::string& text, char32_t character) {
    if (character < 0x80) return text.push_back(static_cast<char>(character));
    std::array<std::uint8_t, U8_MAX_LENGTH> bytes{};
    std::size_t length = 0;
    U8_APPEND_UNSAFE(bytes, length, character);
    text.append(reinterpret_cast<const char*>(bytes.data()), length);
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
        if (take_well_formed(bytes) < 0) return false;
    }
    return true;
}

bool is_utf16(std::string_view bytes) {
    return utf16_kind(bytes) != nullptr;
}

std::string decode_text(std::string_view bytes) {
    if (const char* const kind = utf16_kind(bytes)) {
        bytes.remove_suffix(bytes.size() % 2);
        return replace_all(convert(bytes, kind, kUtf8).value(), kByteOrderMark, "");
    }
    while (bytes.starts_with(kByteOrderMark)) bytes.remove_prefix(kByteOrderMark.size());
    if (is_ascii(bytes) || is_utf8(bytes)) return std::string{bytes};
    // Character by character, since a file edited with two programs can hold both kinds.
    const std::string western = convert(bytes, kWestern, kUtf8).value();
    std::string text;
    for (std::string_view in_step = western; !bytes.empty();) {
        const std::size_t left = bytes.size();
        const UChar32 character = take_well_formed(bytes);
        char32_t other = 0;
        for (std::size_t i = bytes.size(); i < left; ++i) other = take_character(in_step);
        append_character(text, character < 0 ? other : static_cast<char32_t>(character));
    }
    return text;
}

std::string decode_text(std::string_view bytes, std::string_view charset) {
    if (charset.empty() || equals_any_case(charset, kUtf8) || !is_plain_label(charset) ||
        is_utf16(bytes)) {
        return decode_text(bytes);
    }
    const std::string set = set_meant_by(charset);
    // Programs that know of no other set put a Western label on UTF-8.
    if (set == kWestern && (is_ascii(bytes) || is_utf8(bytes))) return decode_text(bytes);
    const auto converted = convert(bytes, set.c_str(), kUtf8);
    if (!converted) return decode_text(bytes);
    // For some sets, ICU marks a bad byte with ASCII's substitute.
    const std::string text = replace_all(*converted, "\x1A", "\uFFFD");
    const bool is_mislabelled = contains(text, "\uFFFD") && !is_ascii(bytes) && is_utf8(bytes);
    return is_mislabelled ? decode_text(bytes) : text;
}

std::string to_imap_utf7(std::string_view text) {
    return convert(text, kUtf8, "IMAP-mailbox-name").value();
}

}  // namespace ldb

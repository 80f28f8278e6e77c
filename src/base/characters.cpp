#include "base/characters.h"

#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>

#include <array>
#include <cstdint>
#include <stdexcept>

#include "base/charset.h"

namespace ldb {
namespace {

UChar32 code_point(char32_t character) {
    return static_cast<UChar32>(character);
}

bool is_in_category(char32_t character, std::uint32_t mask) {
    return (U_GET_GC_MASK(code_point(character)) & mask) != 0;
}

int property_of(char32_t character, UProperty property) {
    return u_getIntPropertyValue(code_point(character), property);
}

// The character itself if it has no parts.
std::u32string parts_of(char32_t character, const UNormalizer2* (*form)(UErrorCode*)) {
    // The longest, an Arabic ligature, has 18.
    constexpr int kRoom = 32;
    std::array<UChar, kRoom> units{};
    std::array<UChar32, kRoom> parts{};
    UErrorCode status = U_ZERO_ERROR;
    std::int32_t count =
        unorm2_getDecomposition(form(&status), code_point(character), units.data(), kRoom, &status);
    if (count < 0) return {character};
    u_strToUTF32(parts.data(), kRoom, &count, units.data(), count, &status);
    if (U_FAILURE(status) != 0) throw std::runtime_error{u_errorName(status)};
    return {parts.begin(), parts.begin() + count};
}

}  // namespace

bool is_capital(char32_t character) {
    return is_in_category(character, U_GC_LU_MASK);
}

bool is_small_letter(char32_t character) {
    return is_in_category(character, U_GC_LL_MASK);
}

bool is_part_of_word(char32_t character) {
    return is_in_category(character, U_GC_L_MASK | U_GC_M_MASK);
}

bool is_any_space(char32_t character) {
    return is_in_category(character, U_GC_ZS_MASK);
}

bool takes_no_room(char32_t character) {
    // The later parts of a Korean syllable are drawn inside the first.
    const int jamo = property_of(character, UCHAR_HANGUL_SYLLABLE_TYPE);
    return jamo == U_HST_VOWEL_JAMO || jamo == U_HST_TRAILING_JAMO ||
           (is_in_category(character, U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK) &&
            property_of(character, UCHAR_PREPENDED_CONCATENATION_MARK) == 0);
}

bool is_double_width(char32_t character) {
    const int width = property_of(character, UCHAR_EAST_ASIAN_WIDTH);
    return width == U_EA_WIDE || width == U_EA_FULLWIDTH;
}

char32_t without_case(char32_t character) {
    return static_cast<char32_t>(u_tolower(u_toupper(code_point(character))));
}

char32_t without_accents(char32_t character) {
    return parts_of(character, unorm2_getNFDInstance).front();
}

std::string in_plain_forms(std::string_view text) {
    if (is_ascii(text)) return std::string{text};
    std::string plain;
    for (const char32_t c : to_characters(text))
        plain += to_utf8(parts_of(c, unorm2_getNFKDInstance));
    return plain;
}

std::string with_ascii_digits(std::string_view text) {
    if (is_ascii(text)) return std::string{text};
    std::string plain;
    for (const char32_t c : to_characters(text)) {
        const int digit = u_charDigitValue(code_point(c));
        append_character(plain, digit < 0 ? c : U'0' + static_cast<char32_t>(digit));
    }
    return plain;
}

}  // namespace ldb

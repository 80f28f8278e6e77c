// Turns bytes in the character sets that people really use into UTF-8, the only one inside ldb.
#pragma once

#include <string>
#include <string_view>

namespace ldb {

inline constexpr char32_t kReplacementCharacter = 0xFFFD;

// Removes and returns the first character. A byte that is not UTF-8 reads as the replacement.
char32_t take_character(std::string_view& text);
void append_character(std::string& text, char32_t character);
std::u32string to_characters(std::string_view text);
std::string to_utf8(std::u32string_view characters);

bool is_ascii(std::string_view bytes);
bool is_utf8(std::string_view bytes);
// True with a byte-order mark, and for mostly ASCII text without one.
bool is_utf16(std::string_view bytes);

// Text of unknown origin: UTF-8 or UTF-16, with or without a byte-order mark, or else Latin-1
// as Windows extends it.
std::string decode_text(std::string_view bytes);
// Text that names its character set, as mail does. A name that is unknown or wrong is ignored.
std::string decode_text(std::string_view bytes, std::string_view charset);

// As IMAP spells the name of a folder (RFC 3501).
std::string to_imap_utf7(std::string_view text);

}  // namespace ldb

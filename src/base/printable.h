// Makes other people's text safe to show, and measures it as a terminal will.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ldb {

// One line of valid UTF-8 with nothing that a terminal would obey: line ends and tabs become
// spaces; other controls, and the marks that reverse the writing direction, are dropped.
std::string printable(std::string_view text);
// The same, but line ends stay, as LF.
std::string printable_lines(std::string_view text);

// The nearest plain ASCII: accents are dropped, and what has no likeness becomes '?'.
std::string to_ascii(std::string_view text);

// For comparing names: in lower case, with no accents on Latin letters.
std::string folded(std::string_view text);

// Terminal columns: 0 for a combining mark, 2 for a wide character.
int columns_of(char32_t character);
int columns_of(std::string_view text);
std::string clipped(std::string_view text, int columns);
// Clipped or filled with spaces to exactly that width.
std::string padded(std::string_view text, int columns);
// Broken at spaces where possible, and at every line end.
std::vector<std::string> wrapped(std::string_view text, int columns);
// At most that many bytes, and never half a character.
std::string_view first_bytes(std::string_view text, std::size_t bytes);

}  // namespace ldb

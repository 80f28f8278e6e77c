// What Unicode says of the characters of every script, whatever the user's locale is.
#pragma once

#include <string>
#include <string_view>

namespace ldb {

bool is_capital(char32_t character);
bool is_small_letter(char32_t character);
// A letter, or a mark that goes with one.
bool is_part_of_word(char32_t character);
// Of any width, but not a tab or a line end.
bool is_any_space(char32_t character);

// On a terminal.
bool takes_no_room(char32_t character);
bool is_double_width(char32_t character);

// The same for each case of a letter, and mostly the small one.
char32_t without_case(char32_t character);
char32_t without_accents(char32_t character);

// "１", "①" and "¹" become "1", "⅜" becomes "3⁄8", and accents follow their letters (NFKD).
std::string in_plain_forms(std::string_view text);
// "۱۳" and "๑๓" become "13".
std::string with_ascii_digits(std::string_view text);

}  // namespace ldb

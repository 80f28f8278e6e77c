// A line of a guest's, without what their phone and their manners have added to it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace ldb::app {

// In lower-case ASCII. Undoes what a phone's keyboard does to "13/8 6-5": "1⅜ 6–5."
std::string as_typed(std::string_view line);

// These take what `as_typed` returns.
std::string_view first_word(std::string_view text);
// Without the punctuation between them.
std::vector<std::string> bare_words(std::string_view text);
// As whole words, of which a phrase may have several.
bool has_any(std::string_view text, Phrases phrases);
bool opens_with_any(std::string_view text, Phrases phrases);
bool has_only(std::string_view text, Phrases words);
bool has_digit(std::string_view text);
std::string without_courtesies(const std::string& text);
// "Good luck", which changes the meaning of nothing.
bool is_pleasantry(const std::string& text);

}  // namespace ldb::app

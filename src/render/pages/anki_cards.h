// The drill's problems as a text file that Anki imports.
#pragma once

#include <string>
#include <vector>

#include "study/problems.h"

namespace ldb::render {

// A card's id follows from its position, so a second import updates the cards of the first.
std::string anki_cards(const std::vector<study::Problem>& problems);
bool is_anki_cards(std::string_view text);

}  // namespace ldb::render

// A position as a picture.
#pragma once

#include <string>

#include "rules/play.h"
#include "rules/position.h"

namespace ldb::render {

struct Diagram {
    rules::Position position;
    // Whose home is at the bottom right. The first side is red, and the second white.
    rules::Side near = rules::Side::first;
    // An arrow for each step; the player on roll is then the near one.
    rules::Play arrows;
    // For whoever cannot see it.
    std::string description;
};

// An <svg> element that needs nothing else, for a page or a file of its own.
std::string board_svg(const Diagram& diagram);
// With the score, the pips and whose turn it is beneath.
std::string position_svg(const rules::Position& position);

// Whether `position_svg` wrote this, in any release.
bool is_position_svg(std::string_view text);

}  // namespace ldb::render

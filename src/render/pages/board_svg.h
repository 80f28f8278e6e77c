// A position as SVG.
#pragma once

#include <string>

#include "render/picture/board_scene.h"

namespace ldb::render {

// An <svg> element that needs nothing else, for a page or a file of its own.
std::string board_svg(const Diagram& diagram);
// With the score, the pips and whose turn it is beneath.
std::string position_svg(const rules::Position& position);

// Whether `position_svg` wrote this, in any release.
bool is_position_svg(std::string_view text);

}  // namespace ldb::render

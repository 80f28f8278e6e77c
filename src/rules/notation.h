// Writes plays in standard notation, numbered from the mover's side.
#pragma once

#include <string>
#include <vector>

#include "rules/board.h"
#include "rules/play.h"

namespace ldb::rules {

// "bar", "off" or the number.
std::string point_name(int point);

// "bar/22* 8/5(2)", "24/18*/15". Empty for a dance. `board` is the turn's start.
std::string notation(const Board& board, const Play& play);

// The points, in the mover's numbering, where a blot stood on `before` and is gone on `after`.
std::vector<int> hits(const Board& before, const Board& after);

}  // namespace ldb::rules

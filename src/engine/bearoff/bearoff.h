// The end of a race, from a table of all 54,264 home boards.
#pragma once

#include "engine/chances.h"
#include "rules/board.h"

namespace ldb::engine {

// Both players have all their checkers home.
bool is_bearoff(const rules::Board& board);

// For the player on roll, in a bear-off that is not over. Exact when each player bears off in the
// fewest rolls on average.
Chances bearoff_chances(const rules::Board& board);

// The mean number of rolls needed by checkers that are all home.
float mean_rolls(const rules::Checkers& checkers);

}  // namespace ldb::engine

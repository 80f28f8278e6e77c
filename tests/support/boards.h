// Positions and dice written so that a test can be read.
#pragma once

#include <random>
#include <string_view>

#include "rules/board.h"
#include "rules/dice.h"

namespace ldb::test {

// "bar 13x14 | 6x2 5x2": mine, then theirs, each in its own numbering. The rest are borne off.
rules::Board board_from(std::string_view text);

rules::Dice roll(int one, int another);
rules::Dice random_roll(std::mt19937& random);

}  // namespace ldb::test

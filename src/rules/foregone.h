// Games that are over in all but name. Two programs must agree on these, so the test is in whole
// numbers, and ldb-protocol(7) states it.
#pragma once

#include <optional>

#include "rules/outcome.h"

namespace ldb::rules {

// The rolls in which checkers that are all home can be borne off, whatever the dice.
int most_rolls_to_bear_off(const Checkers& checkers);

// How the game will end, if no dice can change its winner or what it counts. `position` is before
// the roll, in a game that is not over.
std::optional<Outcome> foregone_outcome(const Position& position);

}  // namespace ldb::rules

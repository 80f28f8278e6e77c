// The dice of a rollout, fixed by its seed and the number of the trial.
#pragma once

#include <cstdint>

#include "rules/dice.h"

namespace ldb::engine {

inline constexpr int kWaysToRoll = 36;

// Each 36 trials have every first roll once and every second roll once, and each 1,296 have every
// pair of the two.
rules::Dice trial_dice(std::uint64_t seed, int trial, int turn);

}  // namespace ldb::engine

// Rollouts: the worth of a choice, found by playing the game out many times. Equities are as in
// search.h. The same plan gives the same answer on any number of threads.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "engine/rollout/rollout_plan.h"
#include "engine/search/search.h"

namespace ldb::engine {

struct Rollout {
    double equity = 0;
    // Half the width of the equity's 95% interval; infinite with fewer than two trials.
    double margin = 0;
    // Cubeless. A trial that ends with a pass counts with the engine's estimate.
    Chances chances;
    // With none, the equity and chances are those of a search.
    int trials = 0;
};

struct RolledPlay {
    rules::Play play;
    rules::Board after;
    Rollout rollout;
};

struct RolledCube {
    Rollout no_double;
    // Has no trials if the player on roll may not double, or the plan is cubeless.
    Rollout double_take;
    // The two equities, with the opinions that follow from them.
    CubeDecision decision;
};

// Called on the calling thread, with the trials that the choices still in the running have had.
// The stopping rule may end a rollout short of `most`. On false it returns what it has.
using RolloutProgress = std::function<bool(int done, int most)>;

// The candidates, which are some of `rank_plays`, best first. They all get the same dice.
std::vector<RolledPlay> roll_out_plays(const rules::Position& with_dice,
                                       std::span<const RankedPlay> candidates,
                                       const RolloutPlan& plan,
                                       const RolloutProgress& progress = {});

// As before the roll, whatever dice or offer the position holds.
RolledCube roll_out_cube(const rules::Position& position, const RolloutPlan& plan,
                         const RolloutProgress& progress = {});

}  // namespace ldb::engine

// One game of a rollout.
#pragma once

#include "engine/chances.h"
#include "engine/rollout/rollout_plan.h"
#include "rules/position.h"

namespace ldb::engine {

enum class FirstTurn { may_double, must_roll };

// Where the trials of one choice begin.
struct TrialStart {
    // Before a roll.
    rules::Position position;
    FirstTurn first_turn;
};

struct TrialResult {
    double equity = 0;
    Chances chances;
};

// With the luck of every roll taken off. For the player on roll in `asked`, and in its units.
TrialResult play_trial(const rules::Position& asked, const TrialStart& start,
                       const RolloutPlan& plan, int trial);

}  // namespace ldb::engine

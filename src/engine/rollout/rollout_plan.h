// How a rollout is played, and when it ends.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/search/depth.h"

namespace ldb::engine {

// Asked after every 36 trials, once there have been `fewest_trials`.
struct StoppingRule {
    int fewest_trials = 144;
    // A rollout ends when no 95% interval is wider than this on either side.
    double margin = 0.005;
    // A play gets no more trials once it is this many standard errors of the difference behind the
    // best, and a rollout ends when the choice is that clear. Without it only the margin counts.
    std::optional<double> clear_lead = 3;
};

struct RolloutPlan {
    // For each choice. A multiple of 36 gives every first roll the same weight.
    int most_trials = 1296;
    std::uint64_t seed = 1;
    // After this many rolls a trial ends with the engine's estimate.
    std::optional<int> truncation;
    // How the plays of a trial are chosen. The cube is always judged at one ply or more.
    Depth depth{.plies = 0};
    // Without one, every choice gets `most_trials`.
    std::optional<StoppingRule> stopping = StoppingRule{};
    // Zero for one on each core.
    unsigned threads = 0;
};

}  // namespace ldb::engine

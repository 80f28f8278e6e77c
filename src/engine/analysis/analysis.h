// Where a played match went wrong, and who had the dice. Equities are as in search.h.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/analysis/summary.h"
#include "engine/rollout/rollout.h"
#include "record/match.h"

namespace ldb::engine {

// Stored analyses of another version are made again. It rises with any change to the weights, the
// search or the judging.
inline constexpr int kEngineVersion = 3;

// Is called only on the calling thread, and cancels the work by returning false.
using AnalysisProgress = std::function<bool(int done, int total)>;

// Uses every core. `progress` counts moves.
std::optional<Analysis> analyze(const record::Match& match, int plies,
                                const AnalysisProgress& progress);
// Judges each error of the game again, by a rollout. `progress` counts errors.
std::optional<GameAnalysis> recheck_errors(const record::Game& game, GameAnalysis moves,
                                           const RolloutPlan& plan,
                                           const AnalysisProgress& progress);

// The plays of a ranking that are worth rolling out: the close ones, and the one that leads to
// `wanted`.
std::vector<RankedPlay> worth_rolling_out(const std::vector<RankedPlay>& ranked,
                                          const std::optional<rules::Board>& wanted);

}  // namespace ldb::engine

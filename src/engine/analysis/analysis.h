// Where a played match went wrong, and who had the dice. Equities are as in search.h.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rollout/rollout.h"
#include "record/match.h"

namespace ldb::engine {

// Stored analyses of another version are made again. It rises with any change to the weights, the
// search or the judging.
inline constexpr int kEngineVersion = 3;

// Each is a loss of this much or more. Smaller ones are within the engine's own error.
inline constexpr double kError = 0.02;
inline constexpr double kBlunder = 0.08;

struct Judgement {
    // The equity given up; 0 for the best choice.
    double loss = 0;
    // A play in standard notation, "double", "no double", "take" or "pass".
    std::string best;
    // The same, or "beaver", which is judged as a take.
    std::string made;
};

struct MoveAnalysis {
    // Nothing for a play that was forced or illegal, or where all plays were as good.
    std::optional<Judgement> checker;
    // On a play or a roll, the decision not to double before it, if that was close or wrong.
    std::optional<Judgement> cube;
    // How much better the roll was for its player than the mean roll.
    double luck = 0;
    // The chance that the first side wins the game, after the move.
    double first_wins = 0.5;
};

struct PlayerSummary {
    int checker_decisions = 0;
    int cube_decisions = 0;
    double checker_loss = 0;
    double cube_loss = 0;
    double luck = 0;

    void add(const MoveAnalysis& move);
    void add(const PlayerSummary& more);

    [[nodiscard]] int decisions() const { return checker_decisions + cube_decisions; }
    // The performance rating, which tournament players compare: 500 times the error rate.
    [[nodiscard]] double pr() const { return 500 * error_rate(); }
    // The mean loss of a decision; 0 when there was none.
    [[nodiscard]] double error_rate() const;
    // From "beginner" to "world class"; "unrated" with no decisions.
    [[nodiscard]] std::string_view rating() const;
};

// Parallel to the moves of a game.
using GameAnalysis = std::vector<MoveAnalysis>;

struct Analysis {
    std::vector<GameAnalysis> games;
    rules::BySide<PlayerSummary> players;

    void add(const record::Game& game, GameAnalysis moves);
};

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

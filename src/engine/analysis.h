// Where a played match went wrong, and who had the dice. Equities are as in search.h.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "record/match.h"

namespace ldb::engine {

// A loss of this much or more.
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
    // Nothing for a play that was forced or illegal.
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

    // The mean loss of a decision; 0 when there was none.
    [[nodiscard]] double error_rate() const;
    // From "beginner" to "world class"; "unrated" with no decisions.
    [[nodiscard]] std::string_view rating() const;
};

struct Analysis {
    // Parallel to the moves of each game.
    std::vector<std::vector<MoveAnalysis>> games;
    rules::BySide<PlayerSummary> players;
};

// Uses every core. `progress` counts moves, is called only on the calling thread, and cancels the
// analysis by returning false.
std::optional<Analysis> analyze(const record::Match& match, int plies,
                                const std::function<bool(int done, int total)>& progress);

}  // namespace ldb::engine

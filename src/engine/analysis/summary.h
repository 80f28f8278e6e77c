// What an analysis finds of each move, and what that adds up to for each player.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/search/cube_decision.h"
#include "record/match.h"

namespace ldb::engine {

// Each is a loss of this much or more. Smaller ones are within the engine's own error.
inline constexpr double kError = 0.02;
inline constexpr double kBlunder = 0.08;

struct Judgement {
    // The equity given up; 0 for the best choice.
    double loss = 0;
    // Each is a play in standard notation, "double", "no double", "take", "pass" or "beaver".
    std::string best;
    std::string made;
    // What a judgement of the cube rests on.
    std::optional<CubeDecision> equities;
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

// The numbers are stored. A wrong beaver, or a missed one, is a wrong take.
enum class CubeError { missed_double, wrong_double, wrong_take, wrong_pass };
inline constexpr std::array<std::string_view, 4> kCubeErrorNames{"missed doubles", "wrong doubles",
                                                                 "wrong takes", "wrong passes"};

// What it is to have made that choice wrongly.
CubeError cube_error_in(std::string_view made);

struct PlayerSummary {
    struct Cost {
        // Those of `kError` or more. The loss includes the smaller ones.
        int errors = 0;
        double loss = 0;
    };

    int checker_decisions = 0;
    int cube_decisions = 0;
    double checker_loss = 0;
    double cube_loss = 0;
    double luck = 0;
    // The part of `checker_loss` from 1-point matches.
    double one_point_loss = 0;
    // In the order of CubeError.
    std::array<Cost, kCubeErrorNames.size()> cube_costs{};

    void add(const MoveAnalysis& move, const rules::Rules& rules);
    void add(const PlayerSummary& more);

    [[nodiscard]] int decisions() const { return checker_decisions + cube_decisions; }
    // The performance rating, which tournament players compare: 500 times the error rate, and 750
    // times for 1-point matches.
    [[nodiscard]] double pr() const;
    // The mean loss of a decision; 0 when there was none.
    [[nodiscard]] double error_rate() const;
    // From "beginner" to "grandmaster"; "unrated" with no decisions.
    [[nodiscard]] std::string_view rating() const;
};

// Parallel to the moves of a game.
using GameAnalysis = std::vector<MoveAnalysis>;

struct Analysis {
    std::vector<GameAnalysis> games;
    rules::BySide<PlayerSummary> players;

    void add(const record::Game& game, GameAnalysis moves);
};

// What the finished games come to for that player once the luck of both is taken off: the chance of
// winning the match, or else the points won. Nothing if no game was played out from its opening.
std::optional<double> result_without_luck(const record::Match& match, const Analysis& analysis,
                                          rules::Side side);

}  // namespace ldb::engine

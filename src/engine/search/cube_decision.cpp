#include "engine/search/cube_decision.h"

#include <algorithm>

#include "engine/cube/cube_model.h"
#include "engine/cube/match_equity.h"

namespace ldb::engine {
namespace {

// The same shares of gammons, with another chance of winning.
Chances with_wins(const Chances& chances, float win) {
    const float wins = chances.win > 0 ? win / chances.win : 0;
    const float losses = chances.win < 1 ? (1 - win) / (1 - chances.win) : 0;
    return {win, wins * chances.win_gammon, wins * chances.win_backgammon,
            losses * chances.lose_gammon, losses * chances.lose_backgammon};
}

}  // namespace

CubeRights cube_rights_in(const rules::Position& position) {
    const int length = position.rules.match_length;
    return {may_double(position), may_beaver(position),
            length > 0 && position.score[other(position.turn)] + position.cube.value >= length,
            single_game_at(position)};
}

std::optional<double> CubeDecision::double_beaver() const {
    if (!rights.may_beaver) return std::nullopt;
    // It is a take for twice the stakes, which the doubler may pass.
    return 2 * std::max(double_take, -1.0);
}

bool CubeDecision::should_beaver() const {
    return double_beaver().value_or(double_take) < double_take - kRoundingError;
}

double CubeDecision::doubled() const {
    return std::min({double_take, double_pass(), double_beaver().value_or(double_take)});
}

double CubeDecision::gain() const {
    const double estimate = doubled() - no_double;
    // A double that risks nothing cannot lose if it is taken, whatever the estimates say.
    return rights.is_free && should_take() ? std::max(estimate, 0.0) : estimate;
}

bool CubeDecision::should_double() const {
    // When it makes no difference, a won game is ended and a free double is made at once.
    const bool wins_a_tie = rights.is_free || !should_take();
    return rights.may_double && gain() > (wins_a_tie ? -kRoundingError : kRoundingError);
}

double take_point(const rules::Position& position, const CubeDecision& cube) {
    constexpr int kHalvings = 16;
    const Stakes stakes = stakes_of(position);
    const auto modelled = [&](float win) {
        return CubeModel{stakes, with_wins(cube.chances, win)}.equity(Equities::after(1, Who::they),
                                                                      {});
    };
    // The model gives only the slope, so that the take point always agrees with the verdict.
    const double passed = cube.double_pass() - cube.double_take + modelled(cube.chances.win);
    float taken = 0;
    float cashed = 1;
    for (int halving = 0; halving < kHalvings; ++halving) {
        const float middle = (taken + cashed) / 2;
        (modelled(middle) <= passed ? taken : cashed) = middle;
    }
    return 1 - cashed;
}

}  // namespace ldb::engine

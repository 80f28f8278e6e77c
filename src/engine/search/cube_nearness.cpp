#include "engine/search/cube_nearness.h"

#include <algorithm>
#include <cmath>

#include "engine/cube/match_equity.h"
#include "engine/search/lookahead.h"

namespace ldb::engine {
namespace {

// All in units of the cube. docs/speed.md has what they cost and save.
constexpr double kHarmlessSight = 0.005;
// Between taken doubles and none. There a small error of ours could hide what the sight is worth.
constexpr double kCloseDecision = 0.05;
// Wide, since to be asked is a hint.
constexpr double kAbsurdDouble = 0.2;
// When the match is at stake anyway, a double costs nothing however lost the game is.
constexpr double kNoChance = 0.002;

double doubled_and_taken(const Outlook& outlook) {
    return outlook.equities.by_cube[Equities::after(1, Who::they)];
}

}  // namespace

bool can_cube_matter(const rules::Position& position, CubeConcern concern) {
    if (!may_double(position)) return false;
    const Replies replies = Lookahead{position, Cubing::cubeful}.replies(position.board, Who::me);
    // The opponent answers without having seen the roll.
    const double passed = single_game_at(position);
    const bool passes = doubled_and_taken(replies.mean) > passed;
    const auto doubled = [&](const Outlook& outlook) {
        return passes ? passed : doubled_and_taken(outlook);
    };
    const double undoubled = replies.mean.equities.now();
    const double cost_of_double = undoubled - doubled(replies.mean);
    if (replies.mean.chances.win < kNoChance) return false;
    if (concern == CubeConcern::asking) return cost_of_double < kAbsurdDouble;
    if (!passes && std::abs(cost_of_double) < kCloseDecision) return true;
    double with_sight = 0;
    for (const rules::Dice dice : kRolls) {
        const Outlook& outlook = replies.to(dice).outlook;
        with_sight += chance_of(dice) * std::max(outlook.equities.now(), doubled(outlook));
    }
    return with_sight - std::max(undoubled, doubled(replies.mean)) > kHarmlessSight;
}

}  // namespace ldb::engine

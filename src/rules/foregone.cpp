#include "rules/foregone.h"

#include <algorithm>

#include "rules/play.h"

namespace ldb::rules {
namespace {

constexpr int divided_up(int number, int divisor) {
    return (number + divisor - 1) / divisor;
}

// With that die for every step: those that bring every checker to `goal` or beyond.
int steps_to(int goal, const Checkers& checkers, int die) {
    int steps = 0;
    for (int point = goal + 1; point <= kBar; ++point)
        steps += checkers.on(point) * divided_up(point - goal, die);
    return steps;
}

// With that many sixes to play. Nothing if they could bear off every checker.
std::optional<Win> least_loss(const Checkers& loser, int sixes) {
    const auto reaches = [&](int goal, int spare) {
        return steps_to(goal, loser, 6) + spare <= sixes;
    };
    if (reaches(kOff, 0)) return std::nullopt;
    if (loser.on(kOff) > 0 || reaches(kHomePoints, 1)) return Win::single;
    return reaches(opposite(kHomePoints) - 1, 0) ? Win::gammon : Win::backgammon;
}

}  // namespace

// No roll is worse than 2-1, which is three pips in two steps.
int most_rolls_to_bear_off(const Checkers& checkers) {
    return std::max(divided_up(checkers.pips(), 3), divided_up(steps_to(kOff, checkers, 2), 2));
}

std::optional<Outcome> foregone_outcome(const Position& position) {
    if (position.board.has_contact()) return std::nullopt;
    for (const Side winner : kSides) {
        const auto [mine, theirs] = position.board_of(winner);
        if (mine.rearmost() > kHomePoints) continue;
        const int their_rolls = most_rolls_to_bear_off(mine) - (winner == position.turn ? 1 : 0);
        const auto least = least_loss(theirs, their_rolls * Play::kMostSteps);
        const Win win = counted(position, loss_of(theirs));
        if (least && counted(position, *least) == win)
            return Outcome{winner, Ending::foregone, win, points_for(position, win)};
    }
    return std::nullopt;
}

}  // namespace ldb::rules

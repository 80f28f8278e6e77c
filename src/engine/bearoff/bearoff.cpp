#include "engine/bearoff/bearoff.h"

#include <algorithm>

#include "engine/bearoff/bearoff_table.h"
#include "engine/points.h"

namespace ldb::engine {
namespace {

const RollsNeeded& to_bear_off(const rules::Checkers& checkers) {
    return bearoff_table().last_checker[home_index(checkers)];
}

RollsNeeded to_save_gammon(const rules::Checkers& checkers) {
    const auto [after_one, after_two] = bearoff_table().first_checker[home_index(checkers)];
    return {.fewest = 1, .most = 3, .tail = {after_one, after_two}};
}

// The chance that one player is done before the other, who gets `head_start` (0 or 1) rolls first.
float finishes_first(const RollsNeeded& one, const RollsNeeded& other, int head_start) {
    if (one.most + head_start <= other.fewest) return 1;
    const int last = std::min<int>(other.most, one.fewest + static_cast<int>(one.tail.size()));
    float chance = 0;
    for (int rolls = one.fewest; rolls <= last; ++rolls) {
        chance += (one.more_than(rolls - 1) - one.more_than(rolls)) *
                  other.more_than(rolls - 1 + head_start);
    }
    return std::clamp(chance, 0.0F, 1.0F);
}

}  // namespace

bool is_bearoff(const rules::Board& board) {
    return (points_with(board.mine, 1) | points_with(board.theirs, 1)) <= kHome;
}

Chances bearoff_chances(const rules::Board& board) {
    const RollsNeeded& mine = to_bear_off(board.mine);
    const RollsNeeded& theirs = to_bear_off(board.theirs);
    Chances chances{.win = finishes_first(mine, theirs, 0)};
    if (board.theirs.on(rules::kOff) == 0) {
        chances.win_gammon = finishes_first(mine, to_save_gammon(board.theirs), 0);
    }
    if (board.mine.on(rules::kOff) == 0) {
        chances.lose_gammon = finishes_first(theirs, to_save_gammon(board.mine), 1);
    }
    return chances;
}

float mean_rolls(const rules::Checkers& checkers) {
    return to_bear_off(checkers).mean;
}

}  // namespace ldb::engine

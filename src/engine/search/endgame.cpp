#include "engine/search/endgame.h"

#include <algorithm>
#include <limits>

#include "engine/bearoff/bearoff.h"
#include "engine/bearoff/bearoff_table.h"
#include "engine/net/successors.h"
#include "engine/rolls.h"

namespace ldb::engine {
namespace {

constexpr int kEndgameBoards = kHomeBoardCounts[rules::kHomePoints][kEndgameCheckers];

// For each board and roll, the boards that it can lead to.
const auto& endgame_plays() {
    static const auto plays = [] {
        std::vector<std::array<std::vector<int>, kRolls.size()>> lists(kEndgameBoards);
        std::vector<Successor> successors;
        rules::Board board;
        for (auto& by_roll : lists) {
            for (const rules::Dice dice : kRolls) {
                std::vector<int>& list = by_roll[number_of(dice)];
                list_successors(board, dice, successors);
                for (const Successor& successor : successors) {
                    const int index = home_index(successor.board.mine, kEndgameCheckers);
                    if (std::ranges::count(list, index) == 0) list.push_back(index);
                }
            }
            advance_home_board(board.mine, kEndgameCheckers);
        }
        return lists;
    }();
    return plays;
}

}  // namespace

bool is_endgame(const rules::Board& board) {
    const int fewest_off = std::min(board.mine.on(rules::kOff), board.theirs.on(rules::kOff));
    return fewest_off >= rules::kCheckers - kEndgameCheckers && is_bearoff(board);
}

Endgame::Endgame(const Stakes& stakes)
    : stakes_{stakes}, places_(2 * kEndgameBoards * kEndgameBoards), known_(1) {}

Outlook Endgame::rolling(const rules::Board& board, Who on_roll) {
    const Values values = solve(home_index(board.mine, kEndgameCheckers),
                                home_index(board.theirs, kEndgameCheckers), on_roll);
    Outlook outlook{.chances = {.win = values.back()}};
    std::copy_n(values.begin(), outlook.equities.by_cube.size(), outlook.equities.by_cube.begin());
    return outlook;
}

Endgame::Values Endgame::solve(int roller, int waiter, Who on_roll) {
    Values sum{};
    if (roller == 0 || waiter == 0) {
        const bool have_won = (roller == 0) == (on_roll == Who::me);
        for (std::size_t i = 0; i + 1 < sum.size(); ++i) {
            const Rung& rung = stakes_.rungs[(i + 1) / 2];
            sum[i] = static_cast<float>(have_won ? rung.won[0] : rung.lost[0]);
        }
        sum.back() = have_won ? 1 : 0;
        return sum;
    }
    const float sign = on_roll == Who::me ? 1 : -1;
    for (const rules::Dice dice : kRolls) {
        Values best;
        best.fill(std::numeric_limits<float>::lowest());
        for (const int left : endgame_plays()[roller][number_of(dice)]) {
            const Values& next = before_doubling(waiter, left, other(on_roll));
            for (std::size_t i = 0; i < best.size(); ++i)
                best[i] = std::max(best[i], sign * next[i]);
        }
        const float ways = dice.is_double() ? 1 : 2;
        for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += sign * ways * best[i];
    }
    for (float& value : sum) value /= 36;
    return sum;
}

const Endgame::Values& Endgame::before_doubling(int roller, int waiter, Who on_roll) {
    std::uint32_t& place =
        places_[2 * (roller * kEndgameBoards + waiter) + (on_roll == Who::me ? 0 : 1)];
    if (place == 0) {
        Values values = solve(roller, waiter, on_roll);
        stakes_.add_option(std::span<float>{values.data(), values.size() - 1}, on_roll);
        place = static_cast<std::uint32_t>(known_.size());
        known_.push_back(values);
    }
    return known_[place];
}

}  // namespace ldb::engine

#include "engine/bearoff.h"

#include <algorithm>
#include <vector>

#include "engine/points.h"
#include "engine/rolls.h"

namespace ldb::engine {
namespace {

using rules::Checkers;
using rules::kCheckers;
using rules::kHomePoints;
using rules::kOff;
using Index = std::uint16_t;

// kBoards[points][checkers]: the ways to put at most that many checkers on that many points.
constexpr auto kBoards = [] {
    std::array<std::array<int, kCheckers + 1>, kHomePoints + 1> ways{};
    ways[0].fill(1);
    for (int points = 1; points <= kHomePoints; ++points) {
        int sum = 0;
        for (int n = 0; n <= kCheckers; ++n) ways[points][n] = sum += ways[points - 1][n];
    }
    return ways;
}();
constexpr int kHomeBoards = kBoards[kHomePoints][kCheckers];

// Boards are ordered by the checkers on the 6 point, then on the 5 point and so on, so that every
// step leads to a lower index.
Index index_of(const Checkers& checkers) {
    int index = 0;
    int left = kCheckers;
    for (int point = kHomePoints; point > kOff; --point) {
        index += kBoards[point][left] - kBoards[point][left - checkers.on(point)];
        left -= checkers.on(point);
    }
    return static_cast<Index>(index);
}

void advance_to_next_board(Checkers& checkers) {
    for (int point = 1; point <= kHomePoints; ++point) {
        if (checkers.place(point, 1)) return;
        while (checkers.on(point) > 0) checkers.move(point, kOff);
    }
}

// For each die, the boards that a step can lead to.
struct Steps {
    std::array<std::array<Index, kHomePoints>, 6> results{};
    std::array<std::size_t, 6> counts{};

    explicit Steps(const Checkers& checkers) {
        const int rearmost = checkers.rearmost();
        for (int from = 1; from <= rearmost; ++from) {
            const int largest_die = from == rearmost ? 6 : from;
            for (int die = 1; die <= largest_die && checkers.on(from) > 0; ++die) {
                Checkers moved = checkers;
                moved.move(from, std::max(kOff, from - die));
                results[die - 1][counts[die - 1]++] = index_of(moved);
            }
        }
    }
};

// How many rolls each board needs to get down to `kGoal` checkers, at most `kLength - 1`.
template <int kGoal, std::size_t kLength>
class RollTable {
public:
    // Element N is the chance of needing more than N rolls.
    using Tail = std::array<float, kLength>;

    RollTable() : tails_(kHomeBoards), means_(kHomeBoards) {
        std::vector<BestSteps> best(kHomeBoards);
        Checkers checkers;
        for (int index = 0; index < kHomeBoards; ++index, advance_to_next_board(checkers)) {
            // A board that has reached the goal needs no rolls, just like board 0.
            if (kCheckers - checkers.on(kOff) > kGoal) solve(index, Steps{checkers}, best);
        }
    }

    [[nodiscard]] const Tail& tail(const Checkers& checkers) const {
        return tails_[index_of(checkers)];
    }
    [[nodiscard]] float mean(const Checkers& checkers) const { return means_[index_of(checkers)]; }

private:
    // [steps - 1][die - 1]: the best board after one to four steps with the same die.
    using BestSteps = std::array<std::array<Index, 6>, 4>;

    void solve(int index, const Steps& steps, std::vector<BestSteps>& best) {
        const auto better = [&](Index a, Index b) { return means_[b] < means_[a] ? b : a; };
        const auto best_after = [&](int die, auto rest_of_play) {
            Index chosen = rest_of_play(steps.results[die - 1][0]);
            for (std::size_t i = 1; i < steps.counts[die - 1]; ++i) {
                chosen = better(chosen, rest_of_play(steps.results[die - 1][i]));
            }
            return chosen;
        };
        for (int die = 1; die <= 6; ++die) {
            for (int more = 0; more < 4; ++more) {
                best[index][more][die - 1] = best_after(die, [&](Index next) {
                    return more == 0 ? next : best[next][more - 1][die - 1];
                });
            }
        }
        const auto in_order = [&](int first, int second) {
            return best_after(first, [&](Index next) { return best[next][0][second - 1]; });
        };
        Tail tail{1};
        float mean = 1;
        for (const rules::Dice dice : kRolls) {
            const Index next = dice.is_double() ? best[index][3][dice.high() - 1]
                                                : better(in_order(dice.high(), dice.low()),
                                                         in_order(dice.low(), dice.high()));
            const float ways = dice.is_double() ? 1 : 2;
            for (std::size_t n = 1; n < kLength; ++n) tail[n] += ways * tails_[next][n - 1];
            mean += chance_of(dice) * means_[next];
        }
        // Dividing last keeps a certainty exactly 1.
        for (std::size_t n = 1; n < kLength; ++n) tail[n] /= 36;
        tails_[index] = tail;
        means_[index] = mean;
    }

    std::vector<Tail> tails_;
    std::vector<float> means_;
};

// Fifteen checkers on the 6 point need 30 rolls of 2-1, and two or three for the first checker.
using LastChecker = RollTable<0, 32>;
using FirstChecker = RollTable<kCheckers - 1, 4>;

const LastChecker& last_checker() {
    static const LastChecker table;
    return table;
}

const FirstChecker& first_checker() {
    static const FirstChecker table;
    return table;
}

// The chance that one player is done before the other, who gets `head_start` (0 or 1) rolls first.
float finishes_first(const LastChecker::Tail& one, const auto& other, std::size_t head_start) {
    float chance = 0;
    for (std::size_t rolls = 1; rolls < other.size(); ++rolls) {
        chance += (one[rolls - 1] - one[rolls]) * other[rolls - 1 + head_start];
    }
    return std::clamp(chance, 0.0F, 1.0F);
}

}  // namespace

bool is_bearoff(const rules::Board& board) {
    return (points_with(board.mine, 1) | points_with(board.theirs, 1)) <= kHome;
}

Chances bearoff_chances(const rules::Board& board) {
    const auto& mine = last_checker().tail(board.mine);
    const auto& theirs = last_checker().tail(board.theirs);
    Chances chances{.win = finishes_first(mine, theirs, 0)};
    if (board.theirs.on(kOff) == 0) {
        chances.win_gammon = finishes_first(mine, first_checker().tail(board.theirs), 0);
    }
    if (board.mine.on(kOff) == 0) {
        chances.lose_gammon = finishes_first(theirs, first_checker().tail(board.mine), 1);
    }
    return chances;
}

float mean_rolls(const Checkers& checkers) {
    return last_checker().mean(checkers);
}

int most_rolls(const Checkers& checkers) {
    const auto& tail = last_checker().tail(checkers);
    return static_cast<int>(std::ranges::find(tail, 0.0F) - tail.begin());
}

}  // namespace ldb::engine

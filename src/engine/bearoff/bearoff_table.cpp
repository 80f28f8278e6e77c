#include "engine/bearoff/bearoff_table.h"

#include <algorithm>
#include <vector>

#include "engine/rolls.h"

namespace ldb::engine {
namespace {

using rules::Checkers;
using rules::kCheckers;
using rules::kHomePoints;
using rules::kOff;
using Index = std::uint16_t;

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
                results[die - 1][counts[die - 1]++] = home_index(moved);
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
        for (int index = 0; index < kHomeBoards; ++index, advance_home_board(checkers)) {
            // A board that has reached the goal needs no rolls, just like board 0.
            if (kCheckers - checkers.on(kOff) > kGoal) solve(index, Steps{checkers}, best);
        }
    }

    [[nodiscard]] const Tail& tail(int index) const { return tails_[index]; }
    [[nodiscard]] float mean(int index) const { return means_[index]; }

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

RollsNeeded shortened(const LastChecker::Tail& tail, float mean) {
    RollsNeeded needed{.mean = mean};
    while (tail[needed.fewest] == 1) ++needed.fewest;
    while (tail[needed.most] > 0) ++needed.most;
    std::copy_n(tail.begin() + needed.fewest, needed.tail.size(), needed.tail.begin());
    return needed;
}

}  // namespace

std::unique_ptr<BearoffTable> compute_bearoff_table() {
    const LastChecker last;
    const FirstChecker first;
    auto table = std::make_unique<BearoffTable>();
    for (int index = 0; index < kHomeBoards; ++index) {
        table->last_checker[index] = shortened(last.tail(index), last.mean(index));
        table->first_checker[index] = {first.tail(index)[1], first.tail(index)[2]};
    }
    return table;
}

}  // namespace ldb::engine

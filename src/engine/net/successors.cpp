#include "engine/net/successors.h"

#include "engine/points.h"

namespace ldb::engine {
namespace {

using rules::kBar;
using rules::kOff;

// Any play can be made from the rear forward, so no other order of its steps is tried.
class Generator {
public:
    Generator(const rules::Board& board, rules::Dice dice, std::vector<Successor>& successors)
        : dice_{dice},
          open_{kAllPoints & ~mirrored(points_with(board.theirs, 2))},
          blots_{open_ & mirrored(points_with(board.theirs, 1))},
          successors_{successors} {}

    void run(const rules::Board& board) {
        successors_.clear();
        const Successor start{.board = board};
        const Points occupied = points_with(board.mine, 1);
        extend(start, occupied, up_to(kBar), dice_.high(), 0);
        if (!dice_.is_double()) extend(start, occupied, up_to(kBar), dice_.low(), 0);
    }

private:
    [[nodiscard]] Points movable(Points occupied, int die) const {
        if (occupied >= only(kBar)) return only(kBar) & open_ << die;
        Points from = occupied & open_ << die;
        if (occupied <= kHome) from |= occupied & only(std::min(die, highest(occupied)));
        return from;
    }

    void extend(const Successor& so_far, Points occupied, Points allowed, int die, int pips) {
        const Points possible = movable(occupied, die);
        if (possible == 0 && admits(pips)) successors_.push_back(so_far);
        const int next_die = dice_.high() + dice_.low() - die;
        const bool is_last = pips + die == (dice_.high() + dice_.low()) * dice_.steps() / 2;
        for (Points left = possible & allowed; left != 0;) {
            const int from = highest(left);
            const int to = std::max(kOff, from - die);
            left ^= only(from);
            if (is_last && admits(pips + die)) {
                step(successors_.emplace_back(so_far), from, to);
                continue;
            }
            Successor longer = so_far;
            step(longer, from, to);
            const Points vacated = longer.board.mine.on(from) == 0 ? only(from) : 0;
            extend(longer, ((occupied ^ vacated) | only(to)) & ~only(kOff), may_follow(from, die),
                   next_die, pips + die);
        }
    }

    // Leaves out what has been reached already with the larger die first.
    [[nodiscard]] Points may_follow(int from, int die) const {
        if (die == dice_.high()) return up_to(from);
        const Points stops = (only(from) >> die) | (only(from) >> dice_.high());
        const bool same_either_way =
            from > die + dice_.high() && std::popcount(stops & open_ & ~blots_) == 2;
        return up_to(from - 1) & ~(same_either_way ? only(from - die) : 0);
    }

    void step(Successor& successor, int from, int to) const {
        auto& [mine, theirs] = successor.board;
        successor.change_list[successor.change_count++] = {my_input(from, mine.on(from)),
                                                           my_input(to, mine.on(to) + 1)};
        if ((blots_ & only(to)) != 0 && theirs.on(rules::opposite(to)) == 1) {
            successor.change_list[successor.change_count++] = {
                their_input(rules::opposite(to), 1), their_input(kBar, theirs.on(kBar) + 1)};
            theirs.move(rules::opposite(to), kBar);
        }
        mine.move(from, to);
    }

    // Only the plays that use the most pips are legal.
    bool admits(int pips) {
        if (pips > most_pips_) {
            successors_.clear();
            most_pips_ = pips;
        }
        return pips == most_pips_ && (pips > 0 || successors_.empty());
    }

    rules::Dice dice_;
    Points open_;
    Points blots_;
    int most_pips_ = 0;
    std::vector<Successor>& successors_;
};

}  // namespace

void list_successors(const rules::Board& board, rules::Dice dice,
                     std::vector<Successor>& successors) {
    Generator{board, dice, successors}.run(board);
}

}  // namespace ldb::engine

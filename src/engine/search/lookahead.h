// Expectimax: the mean over all rolls, each played as the network likes best.
#pragma once

#include <vector>

#include "engine/cube/stakes.h"
#include "engine/net/evaluator.h"
#include "engine/rolls.h"
#include "engine/search/board_cache.h"
#include "engine/search/depth.h"
#include "engine/search/endgame.h"
#include "rules/position.h"

namespace ldb::engine {

// The best play of a roll.
struct Reply {
    rules::Board board;
    Outlook outlook;
};

struct Replies {
    std::array<Reply, kRolls.size()> by_roll;
    Outlook mean;

    [[nodiscard]] const Reply& to(rules::Dice dice) const { return by_roll[number_of(dice)]; }
};

// "Me" is the player on roll in `position`, and every board must follow from that one. For one
// thread.
class Lookahead {
public:
    Lookahead(const rules::Position& position, Cubing cubing, StopRequest stop = {});

    [[nodiscard]] const Stakes& stakes() const { return stakes_; }
    // `board` is from the side of the player who has moved; the other may now double.
    Outlook after_play(const rules::Board& board, Who mover, int plies);
    // `board` is from the side of the player who is about to roll, and has not doubled.
    Outlook rolling(const rules::Board& board, Who on_roll, int plies);
    // The same at one ply, roll by roll, in a game that is not over.
    Replies replies(const rules::Board& board, Who on_roll);

private:
    [[nodiscard]] Outlook estimate(const Evaluation& for_mover, Who mover) const;
    // For a play of the board that `evaluator` has; the other player may now double.
    Outlook at_a_glance(Evaluator& evaluator, const Successor& play, Who mover);
    Reply best_reply(rules::Dice dice, Who mover, int plies);

    Stakes stakes_;
    StopRequest stop_;
    // Only if the search begins there: from farther off it would solve far more than it needs.
    std::optional<Endgame> endgame_;
    // By the player who has moved.
    std::array<BoardCache<Outlook, 12>, 2> at_a_glance_;
    // By the player on roll.
    std::array<BoardCache<Outlook, 6>, 2> at_one_ply_;
    // One for each number of plies that remain.
    std::vector<Evaluator> evaluators_;
};

}  // namespace ldb::engine

// The last few checkers of a bear-off, solved exactly: every play is tried for every place of the
// cube, against the opponent's very board.
#pragma once

#include <vector>

#include "engine/cube/stakes.h"
#include "rules/board.h"

namespace ldb::engine {

inline constexpr int kEndgameCheckers = 4;

// Both players have at most that many checkers left, all at home.
bool is_endgame(const rules::Board& board);

// Remembers what it has solved. For one thread.
class Endgame {
public:
    explicit Endgame(const Stakes& stakes);

    // `board` is from the side of the player who is about to roll, and has not doubled.
    Outlook rolling(const rules::Board& board, Who on_roll);

private:
    static constexpr int kDoubles = kRungs - 1;
    // My equities in the order of Equities::by_cube, and last my cubeless chance of winning.
    using Values = std::array<float, 2 + 2 * kDoubles>;

    [[nodiscard]] Values solve(int roller, int waiter, Who on_roll);
    [[nodiscard]] const Values& before_doubling(int roller, int waiter, Who on_roll);

    Stakes stakes_;
    // For each pair of boards and player on roll, an index into `known_`; zero until it is solved.
    std::vector<std::uint32_t> places_;
    std::vector<Values> known_;
};

}  // namespace ldb::engine

// Positions for the engine's tests.
#pragma once

#include <algorithm>
#include <cmath>

#include "rules/position.h"
#include "support/boards.h"

namespace ldb::test {

inline rules::Position for_money(std::string_view board) {
    return {.board = board_from(board)};
}

// With the Crawford rule; the player on roll needs `mine` points.
inline rules::Position needing(int mine, int theirs,
                               const rules::Board& board = rules::Board::opening()) {
    const int length = std::max(mine, theirs);
    rules::Position position{.rules = {.match_length = length, .crawford = true},
                             .score = {length - mine, length - theirs},
                             .board = board};
    position.crawford = rules::crawford_at(position.rules, position.score);
    return position;
}

inline bool near(double a, double b, double tolerance = 1e-5) {
    return std::abs(a - b) <= tolerance;
}

inline rules::Position at_score(int mine, int theirs, std::string_view board) {
    return needing(mine, theirs, board_from(board));
}

}  // namespace ldb::test

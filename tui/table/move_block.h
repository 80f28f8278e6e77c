// A player's name and last roll, beside the board.
#pragma once

#include <optional>

#include "rules/dice.h"
#include "rules/play.h"
#include "tui/board/board_view.h"

namespace ldb::tui {

inline constexpr int kBlockColumns = 26;

// A roll, and the steps that have been made of it.
struct BlockPlay {
    rules::Board board;
    rules::Dice dice;
    rules::Play play;
    bool is_final = true;
};

struct MoveBlock {
    rules::Side side = rules::Side::first;
    std::string name;
    std::optional<BlockPlay> roll;
};

// With the blank line after it.
int block_rows(const Canvas& canvas);
void draw_block(Canvas& canvas, Spot spot, const BoardView& board, const MoveBlock& block);

}  // namespace ldb::tui

// The parts of a table that the playing and control screens both draw.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "record/match.h"
#include "session/tables/table_view.h"
#include "tui/board/board_view.h"
#include "tui/widgets/command_box.h"

namespace ldb::tui {

using session::TableView;

enum class Moment { before, after, current };

// What a screen adds to the view.
struct Overlay {
    Moment moment = Moment::current;
    BoardView board;
    // The steps entered so far, when there are dice to play.
    std::optional<rules::Play> draft;
    std::vector<BoxCommand> commands;
    std::string unsent_comment;
    std::string last_line;
    Style last_line_style;
};

// The view's board at that moment of the opponent's last play.
BoardView board_at(const TableView& view, Moment moment);
void draw_table(Canvas& canvas, const TableView& view, const Overlay& overlay);
// The line for errors and prompts, which stays near the board in a tall window.
int last_row(const Canvas& canvas);
// Where what stands beside the board begins.
int side_column(const Canvas& canvas);
Area message_area(const Canvas& canvas);

inline constexpr int kBlockColumns = 26;

// A roll, and the steps that have been made of it.
struct BlockPlay {
    rules::Board board;
    rules::Dice dice;
    rules::Play play;
    bool is_final = true;
};

// A player's name and last roll, beside the board.
struct MoveBlock {
    rules::Side side = rules::Side::first;
    std::string name;
    std::optional<BlockPlay> roll;
};

// With a checker before it. Returns the column where the name starts.
int draw_name(Canvas& canvas, Spot spot, const BoardView& board, const MoveBlock& block);

// The moves of a game in a column, scrolled to show move `current`. A click gives a move's index.
struct MoveList {
    const record::Game& game;
    rules::BySide<char> letters;
    int current = 0;
    // One for each move, or none.
    std::vector<std::string> signs;
    // From this move on, only who made it is shown.
    std::optional<int> hidden_from;
};
void draw_moves(Canvas& canvas, const Area& area, const MoveList& list);

struct MoveLine {
    const record::Move& move;
    rules::BySide<char> letters;
    // Its number, its player's letter and what was done.
    std::string_view text;
    bool is_current = false;
};

}  // namespace ldb::tui

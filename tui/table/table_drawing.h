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

// The rules and the score, from `column` of the second line.
void draw_standing(Canvas& canvas, int column, const BoardView& board, bool is_permanent);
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

}  // namespace ldb::tui

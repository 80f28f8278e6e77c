// The parts of a table that the playing and control screens both draw.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "record/match.h"
#include "session/table_view.h"
#include "tui/board_view.h"

namespace ldb::tui {

inline constexpr int kCommentColumns = 56;
inline constexpr int kCommentRows = 2;

using session::TableView;

enum class Moment { before, after, current };

// What a screen adds to the view.
struct Overlay {
    Moment moment = Moment::current;
    BoardView board;
    // The steps entered so far, when there are dice to play.
    std::optional<rules::Play> draft;
    // Each acts on its first letter.
    std::vector<std::string> commands;
    std::string last_line;
    Style last_line_style;
};

// The view's board at that moment of the opponent's last play.
BoardView board_at(const TableView& view, Moment moment);
void draw_table(Canvas& canvas, const TableView& view, const Overlay& overlay);
// The line for errors and prompts, which stays near the board in a tall window.
int last_row(const Canvas& canvas);
// Where the comment that goes with my move stands.
Area comment_area(const Canvas& canvas);

// The flags, the score and the pip counts, from `column` of the second line.
void draw_standing(Canvas& canvas, int column, const BoardView& board, bool is_permanent);
// The moves of a game in a column, scrolled to show move `current`. A click gives a move's index.
struct MoveList {
    const record::Game& game;
    rules::BySide<char> letters;
    int current = 0;
    // One for each move, or none.
    std::vector<std::string> signs;
};
void draw_moves(Canvas& canvas, const Area& area, const MoveList& list);

}  // namespace ldb::tui

#include "tui/board_editor.h"

#include <algorithm>

#include "tui/table_view.h"

namespace ldb::tui {
namespace {

using rules::Board;
using rules::kBar;
using rules::kOff;
using rules::Side;

constexpr int kHighestCubeOffered = 64;

int their_place(int place) {
    return place == kBar ? kBar : rules::opposite(place);
}

}  // namespace

void BoardEditor::draw(Canvas& canvas) const {
    const BoardView view{.position = position_,
                         .heading = Heading::down,
                         .letters = letters_,
                         .playable = {cursor_},
                         .cursor = cursor_};
    canvas.title_bar("Set up a position",
                     position_.turn == Side::first ? "you are on roll" : "the computer is on roll");
    draw_standing(canvas, 1, view, false);
    draw_board(canvas, view);
    const Area board = board_area(canvas);
    const int side = board.right() + 3;
    canvas.write(board.row, draw_checker_key(canvas, {board.row, side}, letters_, Side::first) + 1,
                 "You, from 24 to 1", kBold);
    canvas.write_wrapped({board.row + 2, side, board.rows, canvas.columns() - side},
                         "Arrows  choose a point\nb       the bar\n+       add one of yours\n-     "
                         "  add one of theirs\n"
                         "Space   take one off\nc       clear the board\no       opening position\n"
                         "t       whose turn it is\nd       turn the cube\n\nEnter   play from "
                         "here\nq       give up");
    canvas.write(last_row(canvas), 0, error_, kAlarm);
}

BoardEditor::State BoardEditor::handle(const Input& input) {
    if (input.key == Key::idle) return State::editing;
    const char letter = input.letter();
    error_.clear();
    if (letter == 'q' || input.key == Key::escape || input.key == Key::interrupt)
        return State::abandoned;
    if (input.key == Key::enter) {
        if (!position_.board.is_over()) return State::done;
        error_ = "Each side needs a checker on the board.";
    }
    move_cursor(input.key);
    if (input.key == Key::point && input.index != kOff) cursor_ = input.index;
    if (letter == 'b') cursor_ = kBar;
    if (letter == '+' || letter == '=') add_checker(Side::first);
    if (letter == '-') add_checker(Side::second);
    if (letter == ' ' || input.key == Key::backspace) remove_checker();
    if (letter == 'c' || letter == 'o') set_board(letter == 'c' ? Board{} : Board::opening());
    if (letter == 't') position_ = rules::next_turn(position_, position_.board);
    if (letter == 'd') turn_cube();
    return State::editing;
}

void BoardEditor::move_cursor(Key key) {
    const bool is_top = cursor_ > 12;
    if (key == Key::up || key == Key::down) {
        if (is_top == (key == Key::down)) cursor_ = std::max(1, rules::opposite(cursor_));
    } else if (key == Key::left || key == Key::right) {
        cursor_ = std::clamp(cursor_ + (is_top == (key == Key::left) ? 1 : -1), 1, kBar);
    }
}

void BoardEditor::set_board(const Board& mine) {
    position_.board = position_.turn == Side::first ? mine : mine.flipped();
    position_.dice.reset();
}

void BoardEditor::add_checker(Side side) {
    Board board = position_.board_of(Side::first);
    const bool placed = side == Side::first ? board.mine.place(cursor_, 1)
                                            : board.theirs.place(their_place(cursor_), 1);
    // Adding to the other side's point takes one of theirs away, so + and - undo each other.
    if (cursor_ != kBar && position_.board_of(side).theirs.on(
                               side == Side::first ? their_place(cursor_) : cursor_) > 0) {
        return remove_checker();
    }
    if (placed) return set_board(board);
    error_ = "All fifteen are on the board; take one off first.";
}

void BoardEditor::remove_checker() {
    Board board = position_.board_of(Side::first);
    if (board.mine.on(cursor_) > 0) {
        board.mine.move(cursor_, kOff);
    } else if (board.theirs.on(their_place(cursor_)) > 0) {
        board.theirs.move(their_place(cursor_), kOff);
    }
    set_board(board);
}

// Round all its states: centred, then each value for me and for them.
void BoardEditor::turn_cube() {
    rules::Cube& cube = position_.cube;
    if (cube.owner == Side::first) {
        cube.owner = Side::second;
    } else {
        cube = cube.value >= kHighestCubeOffered ? rules::Cube{}
                                                 : rules::Cube{2 * cube.value, Side::first};
    }
}

}  // namespace ldb::tui

#include "tui/screens/board_editor.h"

#include <algorithm>

#include "base/format.h"
#include "base/text.h"
#include "tui/table/table_drawing.h"

namespace ldb::tui {
namespace {

using rules::Board;
using rules::kBar;
using rules::kOff;
using rules::Side;

constexpr int kHighestCubeOffered = 64;
constexpr int kLongestScore = 20;

int their_place(int place) {
    return place == kBar ? kBar : rules::opposite(place);
}

}  // namespace

void BoardEditor::draw(Canvas& canvas) const {
    BoardView view{.position = position_,
                   .heading = Heading::down,
                   .letters = letters_,
                   .playable = {cursor_},
                   .cursor = cursor_};
    view.show_roll(position_);
    if (die_) view.dice = {*die_};
    canvas.title_bar("Set up a position",
                     position_.turn == Side::first ? "you are on roll" : "the computer is on roll");
    canvas.edition().parts.draw_standing(canvas, 1, view, false);
    draw_board(canvas, view);
    const Area board = board_area(canvas);
    const int side = board.right() + 3;
    canvas.write(board.row, draw_checker_key(canvas, {board.row, side}, letters_, Side::first) + 1,
                 "You, from 24 to 1", kBold);
    canvas.write_wrapped({board.row + 2, side, board.rows, canvas.columns() - side},
                         "Arrows  choose a point\n"
                         "b       the bar\n"
                         "+       add one of yours\n"
                         "-       add one of theirs\n"
                         "Space   take one off\n"
                         "c       clear the board\n"
                         "o       opening position\n"
                         "t       whose turn it is\n"
                         "d       turn the cube\n"
                         "1 to 6  the dice; 0 none\n"
                         "s       the score\n"
                         "e       evaluate it\n"
                         "Enter   play from here\n"
                         "q       give up");
    if (!canvas.edition().parts.standing_has_pips) {
        const Board mine = position_.board_of(Side::first);
        canvas.write(board.bottom() + 1, 1,
                     fmt::format("Pips {}-{}", mine.mine.pips(), mine.theirs.pips()), kFaint);
    }
    canvas.write(last_row(canvas) - (score_ ? 1 : 0), 0, error_, kAlarm);
    if (!score_) return;
    const int end = canvas.write(last_row(canvas), 0,
                                 "Your score, theirs and the match length, as 3-2 7: ", kAccent);
    score_->draw(canvas, {last_row(canvas), end, 1, kLongestScore + 1});
}

BoardEditor::State BoardEditor::handle(const Input& input) {
    if (input.key == Key::idle) return State::editing;
    const char letter = input.letter();
    error_.clear();
    if (score_) {
        type_score(input);
        return input.key == Key::interrupt ? State::abandoned : State::editing;
    }
    if (letter >= '0' && letter <= '6') add_die(letter - '0');
    if (letter == 's') score_.emplace(kLongestScore);
    if (letter == 'q' || input.key == Key::escape || input.key == Key::interrupt) {
        return State::abandoned;
    }
    if (input.key == Key::enter || letter == 'e') {
        if (!position_.board.is_over()) return letter == 'e' ? State::evaluating : State::done;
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
        const bool goes_home = (key == Key::left) != layout_.has_trays_on_right();
        cursor_ = std::clamp(cursor_ + (is_top == goes_home ? 1 : -1), 1, kBar);
    }
}

void BoardEditor::set_board(const Board& mine) {
    position_.board = position_.turn == Side::first ? mine : mine.flipped();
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

void BoardEditor::add_die(int pips) {
    const std::optional<int> first = std::exchange(die_, std::nullopt);
    position_.dice = first ? rules::Dice::from(*first, pips) : std::nullopt;
    if (!first && rules::Dice::from(pips, pips)) die_ = pips;
}

void BoardEditor::type_score(const Input& input) {
    const LineEditor::State state = score_->handle(input);
    if (state == LineEditor::State::editing) return;
    const Status set = state == LineEditor::State::entered ? set_score(score_->text()) : Status{};
    if (set) return score_.reset();
    error_ = set.error().message;
    score_.emplace(kLongestScore);
}

Status BoardEditor::set_score(std::string_view text) {
    std::string spaced = lower(text);
    for (const char* word : {"-", ",", "post", "to"}) spaced = replace_all(spaced, word, " ");
    std::vector<int> numbers;
    for (const std::string_view word : split_words(spaced)) {
        numbers.push_back(parse_int(word, 0, rules::kLongestMatch).value_or(-1));
    }
    if (numbers.empty()) numbers = {0, 0, 0};
    if (numbers.size() != 3 || std::ranges::min(numbers) < 0) {
        return Error{
            "Write it as 3-2 7, or 6-2 7 post after the Crawford game; empty for no match."};
    }
    if (std::max(numbers[0], numbers[1]) >= std::max(1, numbers[2])) {
        return Error{"Each score must be less than the match length."};
    }
    position_.rules.match_length = numbers[2];
    position_.rules.crawford = numbers[2] > 0;
    position_.score = {numbers[0], numbers[1]};
    position_.crawford = rules::crawford_at(position_.rules, position_.score);
    if (contains(lower(text), "post") || position_.cube != rules::Cube{}) end_crawford_game();
    return {};
}

void BoardEditor::end_crawford_game() {
    if (position_.crawford == rules::Crawford::during) position_.crawford = rules::Crawford::after;
}

// Round all its states: centred, then each value for me and for them.
void BoardEditor::turn_cube() {
    end_crawford_game();
    rules::Cube& cube = position_.cube;
    if (cube.owner == Side::first) {
        cube.owner = Side::second;
    } else {
        cube = cube.value >= kHighestCubeOffered ? rules::Cube{}
                                                 : rules::Cube{2 * cube.value, Side::first};
    }
}

}  // namespace ldb::tui

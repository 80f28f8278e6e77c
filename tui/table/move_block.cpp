#include "tui/table/move_block.h"

#include <algorithm>

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "rules/legal_plays.h"
#include "rules/notation.h"

namespace ldb::tui {
namespace {

std::string place_name(int point, Heading heading) {
    if (point == rules::kBar) return "BAR";
    return point == rules::kOff ? "OFF" : std::to_string(screen_point(point, heading));
}

void draw_die(Canvas& canvas, Spot spot, int die, std::string_view move, Style style) {
    int column = canvas.write(spot.row, spot.column, "Roll", kFaint);
    column = canvas.write(spot.row, column, fmt::format(" {} ", die), style);
    column = canvas.write(spot.row, column + 1, "Move ", kFaint);
    canvas.write(spot.row, column, move);
}

// A line for each die, in the screen's numbers.
void draw_steps(Canvas& canvas, Spot spot, Heading heading, const BlockPlay& roll) {
    rules::Board board = roll.board;
    for (const rules::Step step : roll.play) {
        const bool hits = board.hits_on(step.to());
        board.move(step.from(), step.to());
        draw_die(canvas, {spot.row++, spot.column}, step.die(),
                 fmt::format("{}-{}{}", place_name(step.from(), heading),
                             place_name(step.to(), heading), hits ? " hit" : ""),
                 kBold);
    }
    for (const int die : dice_left(roll.dice, roll.play)) {
        draw_die(canvas, {spot.row++, spot.column}, die, "UNUSED", roll.is_final ? kBold : kAccent);
    }
}

void draw_notation(Canvas& canvas, Spot spot, const BlockPlay& roll) {
    const int column = canvas.write(spot.row, spot.column, roll.dice.spoken(), kBold) + 2;
    const Area room{spot.row, column, 2, std::min(canvas.columns() - column, kBlockColumns)};
    if (!roll.play.empty()) {
        canvas.write_wrapped(room, notation(roll.board, roll.play),
                             roll.is_final ? Style{} : kBold);
    } else {
        canvas.write_wrapped(
            room, legal_plays(roll.board, roll.dice).empty() ? "no move" : "to play", kFaint);
    }
}

std::string points_and_pips(const rules::Position& position, rules::Side side) {
    const rules::Board board = position.board_of(side);
    std::string text = count_of(board.mine.pips(), "pip");
    if (position.rules.match_length == 0 && position.score == rules::Score{}) return text;
    return text + ", " + count_of(position.score[side], "point");
}

}  // namespace

int block_rows(const Canvas& canvas) {
    return canvas.is_standard() ? 4 : 6;
}

void draw_block(Canvas& canvas, Spot spot, const BoardView& board, const MoveBlock& block) {
    const int column = draw_checker_key(canvas, spot, board.letters, block.side) + 1;
    canvas.write(spot.row, column, clipped(block.name, kBlockColumns - 4), kBold);
    if (canvas.is_standard()) {
        canvas.write(spot.row + 1, column, points_and_pips(board.position, block.side), kFaint);
        if (block.roll) draw_notation(canvas, {spot.row + 2, column}, *block.roll);
    } else if (block.roll) {
        draw_steps(canvas, {spot.row + 1, spot.column},
                   block.side == board.me ? board.heading : reversed(board.heading), *block.roll);
    }
}

}  // namespace ldb::tui

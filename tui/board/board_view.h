// Draws a board, for play, replay and editing alike.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "rules/board.h"
#include "rules/position.h"
#include "session/tables/table_view.h"
#include "tui/terminal/canvas.h"

namespace ldb::tui {

// The screen numbers the points 1 to 24, with 13 to 24 on top. On the standard screen my heading is
// always down.
using session::Heading;

constexpr Heading reversed(Heading heading) {
    return heading == Heading::up ? Heading::down : Heading::up;
}
// Between a player's own numbering and the screen's, either way round.
constexpr int screen_point(int point, Heading heading) {
    return heading == Heading::down ? point : rules::opposite(point);
}

enum class Numbering { screen, mine, theirs };

// For each place from kOff to kBar, in its owner's numbering.
using Counts = std::array<int, rules::kBar + 1>;

struct BoardView {
    rules::Position position;
    // Whose side the rest is told from.
    rules::Side me = rules::Side::first;
    Heading heading = Heading::up;
    rules::BySide<char> letters{'r', 'w'};
    Numbering numbering = Numbering::screen;
    // How many checkers on top of each place are highlighted.
    rules::BySide<Counts> highlighted{};
    // These are in my numbering, as is the index of a click.
    std::vector<int> playable;
    std::vector<int> targets;
    std::optional<int> cursor;
    // The dice that lie on the board, and whose they are.
    std::vector<int> dice;
    rules::Side roller = rules::Side::first;

    // Lays out the dice of that position, if it has any.
    void show_roll(const rules::Position& rolled);
    // Highlights the checkers that stand on `shown` and not on `other`, both from `mover`'s side.
    void highlight_difference(rules::Side mover, const rules::Board& shown,
                              const rules::Board& other);
};

// The area that the board takes on this canvas, below the two top lines.
Area board_area(const Canvas& canvas);
void draw_board(Canvas& canvas, const BoardView& view);
// A checker, as a key beside a name. Returns the column after it.
int draw_checker_key(Canvas& canvas, Spot spot, const rules::BySide<char>& letters,
                     rules::Side side);
// The same in one cell, over a letter that stands there for the side.
void draw_checker_dot(Canvas& canvas, Spot spot, const rules::BySide<char>& letters,
                      rules::Side side);

}  // namespace ldb::tui

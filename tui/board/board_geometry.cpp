#include "tui/board/board_geometry.h"

#include <algorithm>

#include "rules/board.h"

namespace ldb::tui {
namespace {

constexpr int kTopRow = 2;
constexpr int kQuarter = rules::kHomePoints;
// The rest of the screen needs this much beside and below the board.
constexpr int kColumnsBeside = 29;
constexpr int kRowsBelow = 7;
constexpr int kLargestChecker = 4;

}  // namespace

BoardGeometry::BoardGeometry(const Canvas& canvas)
    : is_painted{canvas.looks().has_shapes() && canvas.looks().color},
      is_mirrored{canvas.looks().layout.has_trays_on_right()},
      pitch{5},
      margin{canvas.edition().board.cube_margin},
      edge{is_painted ? 2 : 1},
      rim{is_painted ? 1 : 2} {
    const int rows = (canvas.rows() - kTopRow - kRowsBelow - 2 * rim - 1) / 2;
    const int columns = canvas.columns() - kColumnsBeside;
    if (is_painted) {
        fit_painted(rows, columns);
    } else {
        if (width() > columns) pitch = 3;
        height = std::clamp(rows, 5, pitch == 5 ? 10 : 6);
    }
}

// A cell is twice as tall as it is wide, so a round checker takes two columns for each row.
void BoardGeometry::fit_painted(int rows, int columns) {
    for (checker_rows = kLargestChecker; checker_rows > 1; --checker_rows) {
        pitch = 2 * checker_rows + 1;
        // The first round checkers are worth a stack of only four.
        const int least = checker_rows == 2 ? 9 : 5 * checker_rows;
        height = std::min(rows, 5 * checker_rows + 2);
        if (height >= least && width() + 2 <= columns) return;
    }
    pitch = 3;
    height = std::clamp(rows, 6, 7);
}

// A tray, two quarters and the bar, with three lines between them.
int BoardGeometry::width() const {
    return margin + (2 * kQuarter + 2) * pitch + 3 + 2 * edge;
}

// The column of a slot that has so many slots and lines between it and the trays' side.
int BoardGeometry::placed(int slots, int lines) const {
    const int column = margin + edge + slots * pitch + lines;
    return is_mirrored ? width() - column - pitch : column;
}

Area BoardGeometry::area() const {
    return {kTopRow, 0, 2 * (height + rim) + 1, width()};
}

Area BoardGeometry::field() const {
    return {kTopRow + rim, margin + edge, 2 * height + 1, width() - margin - 2 * edge};
}

int BoardGeometry::tray() const {
    return placed(0, 0);
}

int BoardGeometry::bar() const {
    return placed(kQuarter + 1, 2);
}

Slot BoardGeometry::slot_of(int on_screen) const {
    const int index = on_screen > 12 ? 24 - on_screen : on_screen - 1;
    return {on_screen > 12 ? Half::top : Half::bottom,
            index < kQuarter ? placed(index + 1, 1) : placed(index + 2, 3)};
}

int BoardGeometry::middle() const {
    return kTopRow + rim + height;
}

int BoardGeometry::row_of(Half half, int level) const {
    return half == Half::top ? middle() - height + level : middle() + height - level;
}

Area BoardGeometry::part_of(Slot slot, int level, int rows) const {
    return {row_of(slot.half, slot.half == Half::top ? level : level + rows - 1), slot.column, rows,
            pitch};
}

}  // namespace ldb::tui

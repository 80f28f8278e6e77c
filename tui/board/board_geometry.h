// Where each part of the board stands on a canvas.
#pragma once

#include "tui/terminal/canvas.h"

namespace ldb::tui {

enum class Half { top, bottom };

// A point, a tray or half of the bar.
struct Slot {
    Half half = Half::top;
    int column = 0;
};

// The points are numbered as on the screen: 13 to 24 on top, and 1 beside the trays.
struct BoardGeometry {
    // The largest that leaves room for the rest of the screen.
    explicit BoardGeometry(const Canvas& canvas);

    [[nodiscard]] Area area() const;
    // Inside the frame, with the trays.
    [[nodiscard]] Area field() const;
    [[nodiscard]] int tray() const;
    [[nodiscard]] int bar() const;
    [[nodiscard]] Slot slot_of(int on_screen) const;
    [[nodiscard]] int middle() const;
    // Level 0 is the row of a point at the edge; the frame and the numbers are below 0.
    [[nodiscard]] int row_of(Half half, int level) const;
    // That many rows of a slot, from that level toward the middle.
    [[nodiscard]] Area part_of(Slot slot, int level, int rows) const;
    [[nodiscard]] bool has_cube_on_bar() const { return margin == 0; }

    // Drawn in coloured shapes, and not in letters and lines.
    bool is_painted = false;
    // The trays are on the right.
    bool is_mirrored = false;
    // The columns of a point, and its rows.
    int pitch = 3;
    int height = 5;
    int checker_rows = 1;
    // The columns left of the frame, and those of each of its sides.
    int margin = 0;
    int edge = 1;
    // The rows of the frame and the numbers, at the top and again at the bottom.
    int rim = 2;

private:
    [[nodiscard]] int width() const;
    [[nodiscard]] int placed(int slots, int lines) const;
    void fit_painted(int rows, int columns);
};

}  // namespace ldb::tui

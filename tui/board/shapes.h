// Discs and triangles in block characters, to an eighth of a cell.
#pragma once

#include "tui/terminal/canvas.h"

namespace ldb::tui {

// Round on a terminal whose cells are twice as tall as wide, and as tall as the area.
void paint_disc(Canvas& canvas, const Area& area, Ink ink);

enum class Tip { up, down };
void paint_triangle(Canvas& canvas, const Area& area, Tip tip, Ink ink);

}  // namespace ldb::tui

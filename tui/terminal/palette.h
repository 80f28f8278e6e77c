// The terminal's colour numbers for each ink.
#pragma once

#include "tui/terminal/canvas.h"

namespace ldb::tui {

// The terminal's own colour, which may be dark or light.
inline constexpr short kOwnColor = -1;

struct ColorPair {
    short text = kOwnColor;
    short ground = kOwnColor;
};

// For a terminal with that many colours, at least 8.
ColorPair colors_of(const Style& style, Edition edition, int colors);

}  // namespace ldb::tui

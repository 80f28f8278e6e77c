// The terminal's colour numbers for each ink.
#pragma once

#include <array>

#include "tui/terminal/canvas.h"

namespace ldb::tui {

// The terminal's own colour, which may be dark or light.
inline constexpr short kOwnColor = -1;
inline constexpr short kBlack = 0;
inline constexpr short kRed = 1;
inline constexpr short kGreen = 2;
inline constexpr short kYellow = 3;
inline constexpr short kBlue = 4;
inline constexpr short kCyan = 6;
inline constexpr short kWhite = 7;
// A terminal with this many colours has the rich palette.
inline constexpr int kRichColors = 256;

struct ColorPair {
    short text = kOwnColor;
    short ground = kOwnColor;
};

// Each is in the order of Ink.
struct Palette {
    std::array<short, kInks> rich;
    std::array<short, kInks> basic;

    [[nodiscard]] ColorPair pair(Ink text, Ink ground, int colors) const {
        const auto& inks = colors >= kRichColors ? rich : basic;
        return {inks.at(static_cast<std::size_t>(text)), inks.at(static_cast<std::size_t>(ground))};
    }
};

}  // namespace ldb::tui

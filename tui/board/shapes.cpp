#include "tui/board/shapes.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "base/charset.h"

namespace ldb::tui {
namespace {

// A cell as eight rows of eight dots: a byte for each row from the top, with the left dot lowest.
using Dots = std::uint64_t;
constexpr int kDotsAcross = 8;
constexpr int kDotsInCell = kDotsAcross * kDotsAcross;

constexpr Dots lower_eighths(int count) {
    return ~Dots{0} << (kDotsAcross * (kDotsAcross - count));
}
constexpr Dots left_eighths(int count) {
    return Dots{0x0101010101010101} * ((Dots{1} << count) - 1);
}

struct BlockGlyph {
    std::string_view text;
    Dots dots;
};

// With its two colours exchanged, each is also its opposite.
constexpr std::array<BlockGlyph, 19> kBlockGlyphs{{
    {" ", 0},
    {"▁", lower_eighths(1)},
    {"▂", lower_eighths(2)},
    {"▃", lower_eighths(3)},
    {"▄", lower_eighths(4)},
    {"▅", lower_eighths(5)},
    {"▆", lower_eighths(6)},
    {"▇", lower_eighths(7)},
    {"▏", left_eighths(1)},
    {"▎", left_eighths(2)},
    {"▍", left_eighths(3)},
    {"▌", left_eighths(4)},
    {"▋", left_eighths(5)},
    {"▊", left_eighths(6)},
    {"▉", left_eighths(7)},
    {"▖", lower_eighths(4) & left_eighths(4)},
    {"▗", lower_eighths(4) & ~left_eighths(4)},
    {"▘", ~lower_eighths(4) & left_eighths(4)},
    {"▝", ~lower_eighths(4) & ~left_eighths(4)},
}};

// The colour that shows most in the part of the cell that a new shape leaves bare.
Ink ink_behind(const Cell& cell, Dots covered) {
    std::string text;
    append_character(text, cell.characters[0]);
    const auto* drawn = std::ranges::find(kBlockGlyphs, text, &BlockGlyph::text);
    const Dots dots = drawn == kBlockGlyphs.end() ? 0 : drawn->dots;
    return std::popcount(dots & ~covered) > std::popcount(~dots & ~covered) ? cell.style.text
                                                                            : cell.style.ground;
}

void paint_dots(Canvas& canvas, Spot spot, Dots dots, Ink ink) {
    const auto error = [&](const BlockGlyph& glyph) {
        const int wrong = std::popcount(glyph.dots ^ dots);
        return std::min(wrong, kDotsInCell - wrong);
    };
    const BlockGlyph& best = *std::ranges::min_element(kBlockGlyphs, {}, error);
    const bool is_opposite = std::popcount(best.dots ^ dots) > kDotsInCell / 2;
    if (best.dots == 0 && !is_opposite) return;
    const Ink behind = ink_behind(canvas.at(spot.row, spot.column), dots);
    canvas.write(spot.row, spot.column, best.text,
                 is_opposite ? Style{behind, ink} : Style{ink, behind});
}

// A shape that is the same on both sides of the area's middle column. `reach` gives half its width,
// in columns, at each depth from 0 at the top to 1 at the bottom.
void paint_shape(Canvas& canvas, const Area& area, Ink ink, auto reach) {
    const int centre = area.columns * kDotsAcross / 2;
    for (int row = 0; row < area.rows; ++row) {
        std::array<int, kDotsAcross> reaches{};
        int line = row * kDotsAcross;
        for (int& dots : reaches) {
            const double depth = (line++ + 0.5) / (area.rows * kDotsAcross);
            dots = static_cast<int>(std::lround(reach(depth) * kDotsAcross));
        }
        for (int column = 0; column < area.columns; ++column) {
            const auto before = [&](int dot) {
                return (Dots{1} << std::clamp(dot - column * kDotsAcross, 0, kDotsAcross)) - 1;
            };
            Dots dots = 0;
            int shift = 0;
            for (const int half : reaches) {
                dots |= (before(centre + half) & ~before(centre - half)) << shift;
                shift += kDotsAcross;
            }
            paint_dots(canvas, {area.row + row, area.column + column}, dots, ink);
        }
    }
}

}  // namespace

void paint_disc(Canvas& canvas, const Area& area, Ink ink) {
    // A little short of the area, so that the discs of a stack stay apart.
    const double radius = area.rows - 0.2;
    paint_shape(canvas, area, ink, [&](double depth) {
        const double down = (2 * depth - 1) * area.rows;
        return std::sqrt(std::max(0.0, radius * radius - down * down));
    });
}

void paint_triangle(Canvas& canvas, const Area& area, Tip tip, Ink ink) {
    paint_shape(canvas, area, ink, [&](double depth) {
        // One width for a whole row, or the edge would be drawn in steps of half a cell.
        const double level = (std::floor(depth * area.rows) + 0.5) / area.rows;
        return (tip == Tip::up ? level : 1 - level) * area.columns / 2;
    });
    // No block character is a stripe down the middle of a cell.
    for (int level = 0; level < area.rows; ++level) {
        const double width = (level + 0.5) / area.rows * area.columns;
        if (width > 0.75) break;
        const int row = tip == Tip::up ? area.row + level : area.bottom() - level;
        canvas.write(row, area.column + area.columns / 2, width > 0.3 ? "┃" : "│",
                     {ink, canvas.at(row, area.column).style.ground});
    }
}

}  // namespace ldb::tui

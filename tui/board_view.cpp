#include "tui/board_view.h"

#include <algorithm>

#include "base/format.h"
#include "base/text.h"

namespace ldb::tui {
namespace {

using rules::kBar;
using rules::kOff;
using rules::Side;

constexpr int kTopRow = 2;
constexpr int kCubeColumns = 5;
constexpr int kQuarter = rules::kHomePoints;
// The rest of the screen needs this much beside and below the board.
constexpr int kColumnsBeside = 29;
constexpr int kRowsBelow = 7;

enum class Half { top, bottom };

struct Geometry {
    explicit Geometry(const Canvas& canvas)
        : pitch{canvas.columns() >= width(5) + kColumnsBeside ? 5 : 3},
          height{
              std::clamp((canvas.rows() - kTopRow - kRowsBelow - 5) / 2, 5, pitch == 5 ? 10 : 6)} {}

    // A tray, two quarters and the bar, with five lines round them.
    static constexpr int width(int pitch) { return kCubeColumns + (2 * kQuarter + 2) * pitch + 5; }

    [[nodiscard]] int tray() const { return kCubeColumns + 1; }
    [[nodiscard]] int bar() const { return tray() + (kQuarter + 1) * pitch + 2; }
    [[nodiscard]] int column_of(int on_screen) const {
        const int index = on_screen > 12 ? 24 - on_screen : on_screen - 1;
        return index < kQuarter ? tray() + (index + 1) * pitch + 1
                                : bar() + (index - kQuarter + 1) * pitch + 1;
    }
    [[nodiscard]] int middle() const { return kTopRow + 2 + height; }
    // Level 0 is the checker at the edge; -1 is the frame and -2 the numbers.
    [[nodiscard]] int row_of(Half half, int level) const {
        return half == Half::top ? middle() - height + level : middle() + height - level;
    }

    int pitch;
    int height;
};

Ink ink_of(const rules::BySide<char>& letters, Side side) {
    const bool first_is_ivory = lower(letters.first) == 'w' || lower(letters.second) == 'r';
    return first_is_ivory == (side == Side::first) ? Ink::ivory : Ink::red;
}

Style checker_style(Ink ink) {
    return {ink == Ink::red ? Ink::ivory : Ink::black, ink};
}

std::string centred(std::string_view text, int columns) {
    return fmt::format("{:^{}}", text, columns);
}

bool holds(const std::vector<int>& points, int point) {
    return std::ranges::count(points, point) > 0;
}

class Painter {
public:
    Painter(Canvas& canvas, const BoardView& view)
        : canvas_{canvas},
          view_{view},
          at_{canvas},
          board_{view.position.board_of(view.me)},
          is_rich_{canvas.looks().color && canvas.looks().unicode} {}

    void paint() {
        paint_frame();
        for (int point = 1; point < kBar; ++point) paint_point(point);
        for (const Side side : rules::kSides) {
            // A checker on the bar waits beside the quarter where it will enter.
            paint_stack({far_half(side), at_.bar()}, side, kBar);
            paint_stack({home_half(side), at_.tray()}, side, kOff);
        }
        mark({far_half(view_.me), at_.bar()}, kBar, "");
        mark({home_half(view_.me), at_.tray()}, kOff, "");
        paint_arrows();
        paint_cube();
        canvas_.write(at_.middle(), at_.bar(),
                      centred(board_.has_contact() ? "BAR" : "---", at_.pitch),
                      {Ink::light_point, Ink::felt});
    }

private:
    struct Place {
        Half half;
        int column;
    };

    [[nodiscard]] Half home_half(Side side) const {
        return (view_.heading == Heading::up) == (side == view_.me) ? Half::top : Half::bottom;
    }
    [[nodiscard]] Half far_half(Side side) const { return home_half(other(side)); }

    void paint_frame() {
        const int right = Geometry::width(at_.pitch) - 1;
        const int top = at_.row_of(Half::top, -1);
        const int bottom = at_.row_of(Half::bottom, -1);
        canvas_.fill({top + 1, kCubeColumns, bottom - top - 1, right - kCubeColumns},
                     {Ink::plain, Ink::felt});
        const std::array lines{kCubeColumns, at_.tray() + at_.pitch, at_.bar() - 1,
                               at_.bar() + at_.pitch, right};
        const Style wood{Ink::frame};
        for (int column = kCubeColumns; column <= right; ++column) {
            const bool is_joint = std::ranges::count(lines, column) > 0;
            const std::string_view edge = is_joint ? "+" : "-";
            const std::string_view above = column == kCubeColumns ? "┌"
                                           : column == right      ? "┐"
                                                                  : "┬";
            const std::string_view below = column == kCubeColumns ? "└"
                                           : column == right      ? "┘"
                                                                  : "┴";
            canvas_.write(top, column, is_rich_ ? "▄" : canvas_.glyph(is_joint ? above : "─", edge),
                          wood);
            canvas_.write(bottom, column,
                          is_rich_ ? "▀" : canvas_.glyph(is_joint ? below : "─", edge), wood);
            for (int row = top + 1; row < bottom && is_joint; ++row) {
                canvas_.write(row, column, is_rich_ ? " " : canvas_.glyph("│", "|"),
                              {Ink::frame, is_rich_ ? Ink::frame : Ink::felt});
            }
        }
    }

    // One row of a triangle, in half cells.
    [[nodiscard]] std::string taper(int level) const {
        if (!is_rich_) return level < 3 ? centred(canvas_.glyph("·", "."), at_.pitch) : "";
        constexpr std::array<std::string_view, 7> kWidths{"│",   "┃",     "█",    "▐█▌",
                                                          "███", "▐███▌", "█████"};
        const int widest = at_.pitch == 5 ? 5 : 3;
        const int width = ((at_.height - 1 - level) * widest + at_.height - 2) / (at_.height - 1);
        return centred(kWidths.at(static_cast<std::size_t>(width)), at_.pitch);
    }

    void paint_point(int point) {
        const int on_screen = screen_point(point, view_.heading);
        const Place place{on_screen > 12 ? Half::top : Half::bottom, at_.column_of(on_screen)};
        for (int level = 0; level < at_.height; ++level) {
            canvas_.write(at_.row_of(place.half, level), place.column, taper(level),
                          {on_screen % 2 == 0 ? Ink::light_point : Ink::dark_point, Ink::felt});
        }
        paint_stack(place, view_.me, point);
        paint_stack(place, other(view_.me), rules::opposite(point));
        const int number = view_.numbering == Numbering::screen ? on_screen
                           : view_.numbering == Numbering::mine ? point
                                                                : rules::opposite(point);
        mark(place, point, fmt::format("{:>2}", number));
    }

    void paint_stack(Place place, Side side, int point) {
        const int count = (side == view_.me ? board_.mine : board_.theirs).on(point);
        const int shown = std::min(count, at_.height);
        for (int level = 0; level < shown; ++level) {
            const bool is_lit =
                shown - level <= view_.highlighted[side].at(static_cast<std::size_t>(point));
            const bool counts = level == shown - 1 && count > shown;
            paint_checker({at_.row_of(place.half, level), place.column}, side,
                          counts ? std::to_string(count) : std::string{view_.letters[side]},
                          is_lit);
        }
    }

    void paint_checker(Spot spot, Side side, const std::string& label, bool is_lit) {
        if (!canvas_.looks().color) {
            canvas_.write(spot.row, spot.column, centred(label, at_.pitch),
                          {.bold = side == view_.me, .reverse = is_lit});
            return;
        }
        const Ink ink = ink_of(view_.letters, side);
        Style style = checker_style(ink);
        // The line keeps the checkers of a stack apart.
        style.underline = is_rich_;
        style.bold = is_lit;
        const Style rim = is_lit ? Style{Ink::accent, Ink::felt, true} : Style{ink, Ink::felt};
        canvas_.write(spot.row, spot.column,
                      is_lit ? canvas_.glyph("▐", "[") : canvas_.glyph("▐", " "), rim);
        canvas_.write(spot.row, spot.column + at_.pitch - 1,
                      is_lit ? canvas_.glyph("▌", "]") : canvas_.glyph("▌", " "), rim);
        canvas_.write(spot.row, spot.column + 1, centred(label, at_.pitch - 2), style);
    }

    // The number, and the signs that a checker can leave this place or land on it.
    void mark(Place place, int point, const std::string& number) {
        const bool is_top = place.half == Half::top;
        const bool is_target = holds(view_.targets, point);
        const bool is_playable = holds(view_.playable, point);
        Style style = is_target     ? Style{Ink::good, Ink::plain, true}
                      : is_playable ? kAccent
                                    : kFaint;
        style.reverse = view_.cursor == point;
        const int centre = place.column + at_.pitch / 2;
        canvas_.write(at_.row_of(place.half, -2), centre - 1,
                      number.empty() && style.reverse ? "  " : number, style);
        if (is_target || is_playable) {
            const std::string_view sign = is_target ? canvas_.glyph("◆", "*")
                                          : is_top  ? canvas_.glyph("▼", "v")
                                                    : canvas_.glyph("▲", "^");
            canvas_.write(at_.row_of(place.half, -1), centre, sign, style);
        }
        canvas_.on_click({at_.row_of(place.half, is_top ? -2 : at_.height - 1), place.column,
                          at_.height + 2, at_.pitch},
                         {.key = Key::point, .index = point});
    }

    void paint_arrows() {
        const Half start = far_half(view_.me);
        for (const Half half : {Half::top, Half::bottom}) {
            const std::string_view arrow =
                half == start ? canvas_.glyph("──▶", "-->") : canvas_.glyph("◀──", "<--");
            canvas_.write(at_.row_of(half, -2), at_.tray() - 3, arrow, kFaint);
            const std::string_view turn =
                start == Half::bottom ? canvas_.glyph("↑", "^") : canvas_.glyph("↓", "v");
            canvas_.write(at_.row_of(half, -2), Geometry::width(at_.pitch) - 1, turn, kFaint);
        }
    }

    void paint_cube() {
        const rules::Cube& cube = view_.position.cube;
        const int row = cube.owner ? at_.row_of(home_half(*cube.owner), 1) : at_.middle();
        const std::string face =
            cube.value < 1000 ? fmt::format(" {} ", cube.value) : std::to_string(cube.value);
        canvas_.write_before(row, kCubeColumns - (face.size() < 5 ? 1 : 0), face,
                             {.bold = true, .reverse = true});
    }

    Canvas& canvas_;
    const BoardView& view_;
    Geometry at_;
    rules::Board board_;
    bool is_rich_;
};

}  // namespace

void BoardView::highlight_difference(Side mover, const rules::Board& shown,
                                     const rules::Board& other) {
    for (int point = kOff; point <= kBar; ++point) {
        highlighted[mover].at(static_cast<std::size_t>(point)) =
            std::max(0, shown.mine.on(point) - other.mine.on(point));
    }
}

Area board_area(const Canvas& canvas) {
    const Geometry geometry{canvas};
    return {kTopRow, 0, 2 * geometry.height + 5, Geometry::width(geometry.pitch)};
}

void draw_board(Canvas& canvas, const BoardView& view) {
    Painter{canvas, view}.paint();
}

int draw_checker_key(Canvas& canvas, Spot spot, const rules::BySide<char>& letters, Side side) {
    if (!canvas.looks().color) {
        return canvas.write(spot.row, spot.column, fmt::format("({})", letters[side]));
    }
    return canvas.write(spot.row, spot.column, fmt::format(" {} ", letters[side]),
                        checker_style(ink_of(letters, side)));
}

}  // namespace ldb::tui

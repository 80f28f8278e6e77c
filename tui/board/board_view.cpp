#include "tui/board/board_view.h"

#include <algorithm>

#include "base/format.h"
#include "base/text.h"
#include "tui/board/board_look.h"

namespace ldb::tui {
namespace {

using rules::kBar;
using rules::kOff;
using rules::Side;

Ink ink_of(const rules::BySide<char>& letters, Side side) {
    const bool first_is_ivory = lower(letters.first) == 'w' || lower(letters.second) == 'r';
    return first_is_ivory == (side == Side::first) ? Ink::ivory : Ink::red;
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
          look_{at_.is_painted ? look_in_shapes(canvas, at_) : look_in_letters(canvas, at_)},
          heading_{canvas.edition().board.follows_heading ? view.heading : Heading::down},
          board_{view.position.board_of(view.me)} {}

    void paint() {
        look_->frame();
        for (int point = 1; point < kBar; ++point) paint_point(point);
        // A cube on the bar has its ends.
        const int first_on_bar = at_.has_cube_on_bar() ? std::max(2, at_.checker_rows + 1) : 0;
        for (const Side side : rules::kSides) {
            // A checker on the bar waits beside the quarter where it will enter.
            paint_stack({far_half(side), at_.bar()}, side, kBar, first_on_bar);
            const Slot tray{home_half(side), at_.tray()};
            CheckerFace off = face_of(side);
            off.count = count_on(side, kOff);
            if (!look_->tray(tray, off)) paint_stack(tray, side, kOff);
        }
        mark({far_half(view_.me), at_.bar()}, kBar, "");
        mark({home_half(view_.me), at_.tray()}, kOff, "");
        canvas_.edition().board.furnish({canvas_,
                                         view_,
                                         at_,
                                         *look_,
                                         {home_half(Side::first), home_half(Side::second)},
                                         face_of(view_.roller).ink});
    }

private:
    [[nodiscard]] Half home_half(Side side) const {
        return (heading_ == Heading::up) == (side == view_.me) ? Half::top : Half::bottom;
    }
    [[nodiscard]] Half far_half(Side side) const { return home_half(other(side)); }
    [[nodiscard]] int count_on(Side side, int point) const {
        return (side == view_.me ? board_.mine : board_.theirs).on(point);
    }
    [[nodiscard]] CheckerFace face_of(Side side) const {
        return {ink_of(view_.letters, side), view_.letters[side], side == view_.me};
    }

    void paint_point(int point) {
        const int on_screen = screen_point(point, heading_);
        const Slot slot = at_.slot_of(on_screen);
        look_->point(slot, on_screen % 2 == 0 ? Ink::light_point : Ink::dark_point);
        paint_stack(slot, view_.me, point);
        paint_stack(slot, other(view_.me), rules::opposite(point));
        const int number = view_.numbering == Numbering::screen ? on_screen
                           : view_.numbering == Numbering::mine ? point
                                                                : rules::opposite(point);
        mark(slot, point, fmt::format("{:>2}", number));
    }

    void paint_stack(Slot slot, Side side, int point, int first_level = 0) {
        const int count = count_on(side, point);
        const int room = (at_.height - first_level) / at_.checker_rows;
        const int shown = std::min({count, room, at_.checker_rows > 1 ? 5 : room});
        for (int index = 0; index < shown; ++index) {
            CheckerFace face = face_of(side);
            face.count = index == shown - 1 && count > shown ? count : 0;
            face.is_lit =
                shown - index <= view_.highlighted[side].at(static_cast<std::size_t>(point));
            look_->checker(
                at_.part_of(slot, first_level + index * at_.checker_rows, at_.checker_rows), face);
        }
    }

    void mark(Slot slot, int point, const std::string& number) {
        look_->mark(slot, {number, holds(view_.playable, point), holds(view_.targets, point),
                           view_.cursor == point});
        canvas_.on_click(at_.part_of(slot, -at_.rim, at_.height + at_.rim),
                         {.key = Key::point, .index = point});
    }

    Canvas& canvas_;
    const BoardView& view_;
    BoardGeometry at_;
    std::unique_ptr<BoardLook> look_;
    Heading heading_;
    rules::Board board_;
};

}  // namespace

void BoardView::highlight_difference(Side mover, const rules::Board& shown,
                                     const rules::Board& other) {
    for (int point = kOff; point <= kBar; ++point) {
        highlighted[mover].at(static_cast<std::size_t>(point)) =
            std::max(0, shown.mine.on(point) - other.mine.on(point));
    }
}

void BoardView::show_roll(const rules::Position& rolled) {
    roller = rolled.turn;
    dice.clear();
    if (rolled.dice) dice = {rolled.dice->high(), rolled.dice->low()};
}

std::vector<Area> BoardDrawing::lay_dice(int centre) const {
    const int each = look.die_columns() + 1;
    int column = centre - each * static_cast<int>(view.dice.size()) / 2;
    std::vector<Area> areas;
    for (const int pips : view.dice) {
        areas.push_back(look.die(column, pips, dice_ink));
        column += each;
    }
    return areas;
}

int BoardDrawing::cube_row(int level) const {
    const auto owner = view.position.cube.owner;
    return owner ? at.row_of(home[*owner], level) : at.middle();
}

Area board_area(const Canvas& canvas) {
    return BoardGeometry{canvas}.area();
}

void draw_board(Canvas& canvas, const BoardView& view) {
    Painter{canvas, view}.paint();
}

void draw_checker_dot(Canvas& canvas, Spot spot, const rules::BySide<char>& letters, Side side) {
    const Ink ink = ink_of(letters, side);
    canvas.write(spot.row, spot.column, checker_glyph(canvas.looks(), ink, letters[side]),
                 {ink, Ink::felt});
}

int draw_checker_key(Canvas& canvas, Spot spot, const rules::BySide<char>& letters, Side side) {
    if (canvas.looks().has_shapes()) {
        const Ink ink = ink_of(letters, side);
        return canvas.write(spot.row, spot.column,
                            fmt::format(" {} ", checker_glyph(canvas.looks(), ink, letters[side])),
                            {ink, Ink::felt});
    }
    if (!canvas.looks().color) {
        return canvas.write(spot.row, spot.column, fmt::format("({})", letters[side]));
    }
    return canvas.write(spot.row, spot.column, fmt::format(" {} ", letters[side]),
                        checker_style(ink_of(letters, side)));
}

}  // namespace ldb::tui

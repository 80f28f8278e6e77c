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
          heading_{canvas.is_standard() ? Heading::down : view.heading},
          board_{view.position.board_of(view.me)} {}

    void paint() {
        look_->frame();
        for (int point = 1; point < kBar; ++point) paint_point(point);
        // On the standard board the cube has the ends of the bar.
        const int first_on_bar = canvas_.is_standard() ? std::max(2, at_.checker_rows + 1) : 0;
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
        if (!canvas_.is_standard()) paint_signs();
        paint_cube();
        paint_dice();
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

    // The arrows for my direction, and the word on the bar.
    void paint_signs() {
        const Half start = far_half(view_.me);
        for (const Half half : {Half::top, Half::bottom}) {
            const std::string_view arrow =
                half == start ? canvas_.glyph("──▶", "-->") : canvas_.glyph("◀──", "<--");
            canvas_.write(at_.row_of(half, -2), at_.tray() - 3, arrow, kFaint);
            const std::string_view turn =
                start == Half::bottom ? canvas_.glyph("↑", "^") : canvas_.glyph("↓", "v");
            canvas_.write(at_.row_of(half, -2), at_.area().right(), turn, kFaint);
        }
        canvas_.write(at_.middle(), at_.bar(),
                      fmt::format("{:^{}}", board_.has_contact() ? "BAR" : "---", at_.pitch),
                      {Ink::light_point, Ink::felt});
    }

    void paint_cube() {
        const auto& [value, owner] = view_.position.cube;
        if (!canvas_.is_standard()) {
            const int row = owner ? at_.row_of(home_half(*owner), 1) : at_.middle();
            return look_->cube({row, 0, 1, at_.margin}, value);
        }
        if (view_.position.doubled) {
            return look_->cube({at_.middle(), centre_for(other(view_.position.turn)) - 1, 1, 3},
                               2 * value);
        }
        const int level = at_.checker_rows > 2 ? 1 : 0;
        look_->cube(
            {owner ? at_.row_of(home_half(*owner), level) : at_.middle(), at_.bar(), 1, at_.pitch},
            value);
    }

    // Each player rolls on the half of the board that is on their right.
    [[nodiscard]] int centre_for(Side side) const {
        const bool is_home = (side == view_.me) == at_.is_mirrored;
        return std::max(at_.slot_of(is_home ? 3 : 9).column, at_.slot_of(is_home ? 4 : 10).column);
    }

    void paint_dice() {
        const int each = look_->die_columns() + 1;
        const int centre =
            canvas_.is_standard() ? centre_for(view_.roller) : at_.area().columns * 81 / 100;
        int column = centre - each * static_cast<int>(view_.dice.size()) / 2;
        for (const int pips : view_.dice) {
            const Area area = look_->die(column, pips, face_of(view_.roller).ink);
            if (canvas_.is_standard()) canvas_.on_click(area, {Key::dice});
            column += each;
        }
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
    if (canvas.is_standard() && canvas.looks().unicode) {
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

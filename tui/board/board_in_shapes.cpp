// The board in coloured shapes. It covers its whole area, so it looks the same on any background.

#include <algorithm>

#include "base/format.h"
#include "rules/board.h"
#include "tui/board/board_look.h"
#include "tui/board/shapes.h"

namespace ldb::tui {
namespace {

class ShapeLook : public BoardLook {
public:
    ShapeLook(Canvas& canvas, const BoardGeometry& geometry) : canvas_{canvas}, at_{geometry} {}

    void frame() override {
        const Area field = at_.field();
        canvas_.fill(at_.area(), {Ink::ivory, Ink::frame});
        canvas_.fill({field.row, at_.tray(), field.rows, at_.pitch}, {Ink::ivory, Ink::tray});
        for (int point = 1; point <= 12; ++point) {
            canvas_.fill({field.row, at_.slot_of(point).column, field.rows, at_.pitch},
                         {Ink::ivory, Ink::felt});
        }
    }

    void point(Slot slot, Ink ink) override {
        const int rows = std::min(at_.height, 5 * at_.checker_rows + 1);
        paint_triangle(canvas_, at_.part_of(slot, 0, rows),
                       slot.half == Half::top ? Tip::down : Tip::up, ink);
    }

    void checker(const Area& area, const CheckerFace& face) override {
        const Spot centre{area.row + (area.rows - 1) / 2, area.column + area.columns / 2};
        const std::string count = face.count > 0 ? std::to_string(face.count) : "";
        const Style writing{Ink::black, face.ink, true};
        if (area.rows > 1) {
            paint_disc(canvas_, area, face.ink);
        } else {
            // The cells are too few for a disc, so a ring tells each checker of a stack from the
            // next.
            const Style rim{face.ink, Ink::felt};
            canvas_.write(area.row, area.column, "▐", rim);
            canvas_.write(area.row, centre.column, "○", {Ink::black, face.ink});
            canvas_.write(area.row, area.right(), "▌", rim);
        }
        if (face.is_lit) canvas_.write(centre.row, centre.column, "◆", writing);
        canvas_.write(centre.row, centre.column - (count.size() > 1 ? 1 : 0), count, writing);
    }

    // Seen from the side, as they lie in a real tray.
    bool tray(Slot slot, const CheckerFace& face) override {
        const int room = std::min(at_.height - 1, rules::kCheckers);
        const int rows = (face.count * room + rules::kCheckers - 1) / rules::kCheckers;
        const int inset = at_.pitch > 3 ? 1 : 0;
        for (int level = 0; level < rows; ++level) {
            for (int column = inset; column < at_.pitch - inset; ++column) {
                canvas_.write(at_.row_of(slot.half, level), slot.column + column, "▆",
                              {face.ink, Ink::tray});
            }
        }
        if (face.count > 0) {
            canvas_.write(at_.row_of(slot.half, rows), slot.column,
                          fmt::format("{:^{}}", face.count, at_.pitch),
                          {face.ink, Ink::tray, true});
        }
        return true;
    }

    void mark(Slot slot, const PlaceMark& mark) override {
        const int row = at_.row_of(slot.half, -1);
        const int centre = slot.column + at_.pitch / 2;
        const bool is_top = slot.half == Half::top;
        const std::string_view sign = mark.is_target      ? "◆"
                                      : !mark.is_playable ? " "
                                      : is_top            ? "▾"
                                                          : "▴";
        const Style style = mark.has_cursor ? Style{Ink::black, Ink::gold, true}
                            : mark.is_playable || mark.is_target
                                ? Style{Ink::gold, Ink::frame, true}
                                : Style{Ink::ivory, Ink::frame};
        canvas_.write(
            row, centre - 1,
            mark.number.empty() ? fmt::format(" {} ", sign) : mark.number + std::string{sign},
            style);
    }

    Area die(int column, int pips, Ink ink) override {
        const Style style{Ink::black, ink, true};
        if (!has_room_for_pips()) {
            canvas_.write(at_.middle(), column, fmt::format(" {} ", pips), style);
            return {at_.middle(), column, 1, die_columns()};
        }
        // For each face, the nine places of a pip in reading order.
        constexpr std::array<std::string_view, 6> kFaces{"....o....", "..o...o..", "..o.o.o..",
                                                         "o.o...o.o", "o.o.o.o.o", "o.oo.oo.o"};
        const Area area{at_.middle() - 1, column, 3, die_columns()};
        const int step = area.columns > 5 ? 2 : 1;
        canvas_.fill(area, style);
        int place = 0;
        for (const char pip : kFaces.at(static_cast<std::size_t>(pips - 1))) {
            if (pip == 'o')
                canvas_.write(area.row + place / 3, column + 1 + place % 3 * step, "●", style);
            ++place;
        }
        return area;
    }
    [[nodiscard]] int die_columns() const override {
        return has_room_for_pips() ? std::min(at_.pitch, 7) : 3;
    }

    void cube(const Area& area, int value) override {
        const std::string face = std::to_string(value);
        const int columns = std::max(at_.checker_rows > 2 ? 5 : 3, static_cast<int>(face.size()));
        const Spot start{area.row + area.rows / 2, area.column + (area.columns - columns) / 2};
        if (at_.checker_rows > 2) {
            for (int column = start.column; column < start.column + columns; ++column) {
                const Style rim{Ink::gold, canvas_.at(start.row, column).style.ground};
                canvas_.write(start.row - 1, column, "▄", rim);
                canvas_.write(start.row + 1, column, "▀", rim);
            }
        }
        canvas_.write(start.row, start.column, fmt::format("{:^{}}", face, columns),
                      {Ink::black, Ink::gold, true});
    }

private:
    // Between the stacks of five, or of four.
    [[nodiscard]] bool has_room_for_pips() const {
        return at_.checker_rows > 1 && at_.height != 5 * at_.checker_rows;
    }

    Canvas& canvas_;
    const BoardGeometry& at_;
};

}  // namespace

std::unique_ptr<BoardLook> look_in_shapes(Canvas& canvas, const BoardGeometry& geometry) {
    return std::make_unique<ShapeLook>(canvas, geometry);
}

}  // namespace ldb::tui

// The board in letters and lines.

#include <algorithm>

#include "base/format.h"
#include "tui/board/board_look.h"

namespace ldb::tui {
namespace {

class LetterLook : public BoardLook {
public:
    LetterLook(Canvas& canvas, const BoardGeometry& geometry)
        : canvas_{canvas},
          at_{geometry},
          is_rich_{canvas.looks().color && canvas.looks().unicode} {}

    void frame() override {
        const Area field = at_.field();
        const int left = field.column - 1;
        const int right = field.right() + 1;
        canvas_.fill({field.row, left, field.rows, right - left}, {Ink::plain, Ink::felt});
        const std::array lines{left, at_.is_mirrored ? at_.tray() - 1 : at_.tray() + at_.pitch,
                               at_.bar() - 1, at_.bar() + at_.pitch, right};
        const Style wood{Ink::frame};
        for (int column = left; column <= right; ++column) {
            const bool is_joint = std::ranges::count(lines, column) > 0;
            const std::string_view edge = is_joint ? "+" : "-";
            const std::string_view above = column == left ? "┌" : column == right ? "┐" : "┬";
            const std::string_view below = column == left ? "└" : column == right ? "┘" : "┴";
            canvas_.write(field.row - 1, column,
                          is_rich_ ? "▄" : canvas_.glyph(is_joint ? above : "─", edge), wood);
            canvas_.write(field.bottom() + 1, column,
                          is_rich_ ? "▀" : canvas_.glyph(is_joint ? below : "─", edge), wood);
            for (int row = field.row; row <= field.bottom() && is_joint; ++row) {
                canvas_.write(row, column, is_rich_ ? " " : canvas_.glyph("│", "|"),
                              {Ink::frame, is_rich_ ? Ink::frame : Ink::felt});
            }
        }
    }

    void point(Slot slot, Ink ink) override {
        for (int level = 0; level < at_.height; ++level) {
            canvas_.write(at_.row_of(slot.half, level), slot.column, taper(level),
                          {ink, Ink::felt});
        }
    }

    void checker(const Area& area, const CheckerFace& face) override {
        const std::string label = face.count > 0
                                      ? std::to_string(face.count)
                                      : checker_glyph(canvas_.looks(), face.ink, face.letter);
        if (!canvas_.looks().color) {
            canvas_.write(area.row, area.column, centred(label, at_.pitch),
                          {.bold = face.is_mine, .reverse = face.is_lit});
            return;
        }
        Style style = checker_style(face.ink);
        // The line keeps the checkers of a stack apart.
        style.underline = is_rich_;
        style.bold = face.is_lit;
        const Style rim =
            face.is_lit ? Style{Ink::gold, Ink::felt, true} : Style{face.ink, Ink::felt};
        canvas_.write(area.row, area.column, canvas_.glyph("▐", face.is_lit ? "[" : " "), rim);
        canvas_.write(area.row, area.right(), canvas_.glyph("▌", face.is_lit ? "]" : " "), rim);
        canvas_.write(area.row, area.column + 1, centred(label, at_.pitch - 2), style);
    }

    bool tray(Slot /*slot*/, const CheckerFace& /*face*/) override { return false; }

    void mark(Slot slot, const PlaceMark& mark) override {
        Style style = mark.is_target     ? Style{Ink::good, Ink::plain, true}
                      : mark.is_playable ? kAccent
                                         : kFaint;
        style.reverse = mark.has_cursor;
        const int centre = slot.column + at_.pitch / 2;
        canvas_.write(at_.row_of(slot.half, -2), centre - 1,
                      mark.number.empty() && style.reverse ? "  " : mark.number, style);
        if (!mark.is_target && !mark.is_playable) return;
        const std::string_view sign = mark.is_target           ? canvas_.glyph("◆", "*")
                                      : slot.half == Half::top ? canvas_.glyph("▼", "v")
                                                               : canvas_.glyph("▲", "^");
        canvas_.write(at_.row_of(slot.half, -1), centre, sign, style);
    }

    Area die(int column, int pips, Ink /*ink*/) override {
        const bool has_color = canvas_.looks().color;
        canvas_.write(at_.middle(), column,
                      has_color ? fmt::format(" {} ", pips) : fmt::format("[{}]", pips),
                      has_color ? Style{Ink::black, Ink::gold} : kBold);
        return {at_.middle(), column, 1, die_columns()};
    }
    [[nodiscard]] int die_columns() const override { return 3; }

    void cube(const Area& area, int value) override {
        const std::string face = value < 1000 ? fmt::format(" {} ", value) : std::to_string(value);
        const int columns = static_cast<int>(face.size());
        const int column = at_.has_cube_on_bar() ? area.column + (area.columns - columns) / 2
                                                 : area.right() + (columns < 5 ? 0 : 1) - columns;
        canvas_.write(area.row, std::max(0, column), face, {.bold = true, .reverse = true});
    }

private:
    static std::string centred(std::string_view text, int columns) {
        return fmt::format("{:^{}}", text, columns);
    }

    // One row of a triangle, in half cells.
    [[nodiscard]] std::string taper(int level) const {
        if (!is_rich_) return level < 3 ? centred(canvas_.glyph("·", "."), at_.pitch) : "";
        constexpr std::array<std::string_view, 7> kWidths{"│",   "┃",     "█",    "▐█▌",
                                                          "███", "▐███▌", "█████"};
        const int width =
            ((at_.height - 1 - level) * at_.pitch + at_.height - 2) / (at_.height - 1);
        return centred(kWidths.at(static_cast<std::size_t>(width)), at_.pitch);
    }

    Canvas& canvas_;
    const BoardGeometry& at_;
    bool is_rich_;
};

}  // namespace

std::string checker_glyph(const Looks& looks, Ink ink, char letter) {
    if (!looks.has_shapes()) return {letter};
    return looks.color || ink == Ink::red ? "●" : "○";
}

std::unique_ptr<BoardLook> look_in_letters(Canvas& canvas, const BoardGeometry& geometry) {
    return std::make_unique<LetterLook>(canvas, geometry);
}

}  // namespace ldb::tui

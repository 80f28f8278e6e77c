// How the parts of a board are drawn. board_view.cpp says which go where.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "rules/position.h"
#include "tui/board/board_geometry.h"

namespace ldb::tui {

struct CheckerFace {
    // Red or ivory.
    Ink ink = Ink::ivory;
    char letter = ' ';
    bool is_mine = false;
    // How many it stands for, when the stack has no room for them all; else 0.
    int count = 0;
    bool is_lit = false;
};

// The number of a place, and what can be done there.
struct PlaceMark {
    std::string number;
    bool is_playable = false;
    bool is_target = false;
    bool has_cursor = false;
};

class BoardLook {
public:
    BoardLook() = default;
    BoardLook(const BoardLook&) = delete;
    BoardLook& operator=(const BoardLook&) = delete;
    virtual ~BoardLook() = default;

    virtual void frame() = 0;
    virtual void point(Slot slot, Ink ink) = 0;
    virtual void checker(const Area& area, const CheckerFace& face) = 0;
    // The face's count is that of the checkers borne off. False to have them stacked as on a point.
    virtual bool tray(Slot slot, const CheckerFace& face) = 0;
    virtual void mark(Slot slot, const PlaceMark& mark) = 0;
    // In the middle row, from that column. Returns the area that it took.
    virtual Area die(int column, int pips, Ink ink) = 0;
    [[nodiscard]] virtual int die_columns() const = 0;
    virtual void cube(const Area& area, int value) = 0;
};

// A board that has its checkers, for the edition to furnish.
struct BoardDrawing {
    Canvas& canvas;
    const BoardView& view;
    const BoardGeometry& at;
    BoardLook& look;
    rules::BySide<Half> home;
    Ink dice_ink;

    // Around that column. Returns the area of each.
    std::vector<Area> lay_dice(int centre) const;
    // That far into its owner's half, if it has an owner.
    [[nodiscard]] int cube_row(int level) const;
};

// board_in_letters.cpp: for the screen of 1993, and for any terminal that lacks colour or Unicode.
std::unique_ptr<BoardLook> look_in_letters(Canvas& canvas, const BoardGeometry& geometry);
// board_in_shapes.cpp
std::unique_ptr<BoardLook> look_in_shapes(Canvas& canvas, const BoardGeometry& geometry);

// The text on a checker of that ink.
constexpr Style checker_style(Ink ink) {
    return {ink == Ink::red ? Ink::ivory : Ink::black, ink};
}
// One cell that stands for a checker.
std::string checker_glyph(const Looks& looks, Ink ink, char letter);

}  // namespace ldb::tui

// A screen's worth of cells. Everything draws here, and only the terminal knows curses.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tui/edition.h"
#include "tui/terminal/input.h"

namespace ldb::tui {

inline constexpr int kLeastColumns = 80;
inline constexpr int kLeastRows = 24;

// Colours by purpose. `plain` is the terminal's own.
enum class Ink : std::uint8_t {
    plain,
    felt,
    frame,
    light_point,
    dark_point,
    red,
    ivory,
    black,
    accent,
    faint,
    alarm,
    good,
    bar,
    tray,
    gold,
};
inline constexpr int kInks = static_cast<int>(Ink::gold) + 1;

struct Style {
    Ink text = Ink::plain;
    Ink ground = Ink::plain;
    bool bold = false;
    bool reverse = false;
    bool underline = false;

    bool operator==(const Style&) const = default;
};

inline constexpr Style kBold{.bold = true};
inline constexpr Style kReverse{.reverse = true};
inline constexpr Style kFaint{.text = Ink::faint};
inline constexpr Style kAccent{.text = Ink::accent, .bold = true};
inline constexpr Style kAlarm{.text = Ink::alarm, .bold = true};

// What the terminal can show, and how the user wants it.
struct Looks {
    bool color = false;
    bool unicode = false;
    Layout layout;

    [[nodiscard]] bool has_shapes() const { return unicode && layout.edition->board.has_shapes; }
};

struct Area {
    int row = 0;
    int column = 0;
    int rows = 1;
    int columns = 1;

    [[nodiscard]] int bottom() const { return row + rows - 1; }
    [[nodiscard]] int right() const { return column + columns - 1; }
};

struct Spot {
    int row = 0;
    int column = 0;
};

struct Cell {
    // A character and any combining marks. Empty under the right half of a wide character.
    std::array<char32_t, 4> characters{' '};
    Style style;
};

class Canvas {
public:
    Canvas(int rows, int columns, Looks looks);

    [[nodiscard]] int rows() const { return rows_; }
    [[nodiscard]] int columns() const { return columns_; }
    [[nodiscard]] Looks looks() const { return looks_; }
    [[nodiscard]] const Cell& at(int row, int column) const;
    [[nodiscard]] const Edition& edition() const { return *looks_.layout.edition; }
    // The first if the terminal has Unicode, and else the second.
    [[nodiscard]] std::string_view glyph(std::string_view unicode, std::string_view ascii) const {
        return looks_.unicode ? unicode : ascii;
    }

    // Any text is safe here. Returns the column after it.
    int write(int row, int column, std::string_view text, Style style = {});
    // Ends at that column; returns the column where it starts.
    int write_before(int row, int column, std::string_view text, Style style = {});
    // Wrapped into the area, ending in dots if it does not fit. Returns the rows used.
    int write_wrapped(const Area& area, std::string_view text, Style style = {});
    void fill(const Area& area, Style style = {});
    // Clears the area and draws a frame on its edge.
    void box(const Area& area, std::string_view title);
    // The top line of a screen.
    void title_bar(std::string_view left, std::string_view right);

    // A click there counts as that input.
    void on_click(const Area& area, Input input) { targets_.emplace_back(area, input); }
    [[nodiscard]] Input click(Spot spot) const;

    // One line for each row, without styles or trailing blanks.
    [[nodiscard]] std::string text() const;

    // Where text is being typed.
    std::optional<Spot> cursor;

private:
    Cell& cell(int row, int column);
    void add_mark(int row, int column, char32_t mark);
    void put(int row, int column, char32_t character, Style style);

    int rows_;
    int columns_;
    Looks looks_;
    std::vector<Cell> cells_;
    std::vector<std::pair<Area, Input>> targets_;
};

}  // namespace ldb::tui

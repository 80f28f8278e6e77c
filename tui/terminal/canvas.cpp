#include "tui/terminal/canvas.h"

#include <algorithm>

#include "base/charset.h"
#include "base/printable.h"

namespace ldb::tui {

Canvas::Canvas(int rows, int columns, Looks looks)
    : rows_{rows},
      columns_{columns},
      looks_{looks},
      cells_(static_cast<std::size_t>(rows) * static_cast<std::size_t>(columns)) {}

const Cell& Canvas::at(int row, int column) const {
    const int index = row * columns_ + column;
    return cells_.at(static_cast<std::size_t>(index));
}

Cell& Canvas::cell(int row, int column) {
    return const_cast<Cell&>(at(row, column));
}

void Canvas::put(int row, int column, char32_t character, Style style) {
    // Half of a wide character cannot be shown, so the other half goes with it.
    if (column > 0 && at(row, column).characters[0] == 0) {
        cell(row, column - 1).characters = {' ', 0};
    }
    if (column + 1 < columns_ && at(row, column + 1).characters[0] == 0) {
        cell(row, column + 1).characters = {' ', 0};
    }
    cell(row, column) = {{character, 0}, style};
}

void Canvas::add_mark(int row, int column, char32_t mark) {
    // Terminals disagree on how wide these make an emoji.
    constexpr std::u32string_view kEmojiModifiers = U"\u200D\uFE0F";
    if (kEmojiModifiers.find(mark) != std::u32string_view::npos) return;
    if (column > 0 && at(row, column).characters[0] == 0) --column;
    auto& characters = cell(row, column).characters;
    if (auto* const free = std::ranges::find(characters, U'\0'); free != characters.end()) {
        *free = mark;
    }
}

int Canvas::write(int row, int column, std::string_view text, Style style) {
    if (row < 0 || row >= rows_ || column < 0) return column;
    const std::string safe = looks_.unicode ? printable(text) : to_ascii(printable(text));
    for (const char32_t character : to_characters(safe)) {
        const int width = columns_of(character);
        if (column + width > columns_) break;
        if (width == 0 && column > 0) add_mark(row, column - 1, character);
        if (width == 2) put(row, column + 1, ' ', style);
        if (width > 0) put(row, column, character, style);
        if (width == 2) cell(row, column + 1).characters = {0, 0};
        column += width;
    }
    return column;
}

int Canvas::write_before(int row, int column, std::string_view text, Style style) {
    const int start = std::max(0, column - columns_of(text));
    write(row, start, text, style);
    return start;
}

int Canvas::write_wrapped(const Area& area, std::string_view text, Style style) {
    std::vector<std::string> lines =
        wrapped(looks_.unicode ? std::string{text} : to_ascii(text), area.columns);
    if (area.rows > 0 && std::ssize(lines) > area.rows) {
        lines.resize(static_cast<std::size_t>(area.rows));
        lines.back() = clipped(lines.back(), area.columns - 3) + "...";
    }
    int used = 0;
    for (const std::string& line : lines) {
        if (used < area.rows) write(area.row + used++, area.column, line, style);
    }
    return used;
}

void Canvas::fill(const Area& area, Style style) {
    const std::string blanks(static_cast<std::size_t>(std::max(0, area.columns)), ' ');
    for (int row = area.row; row <= area.bottom(); ++row) write(row, area.column, blanks, style);
}

void Canvas::box(const Area& area, std::string_view title) {
    fill(area);
    for (int column = area.column; column <= area.right(); ++column) {
        for (const int row : {area.row, area.bottom()}) write(row, column, glyph("─", "-"), kFaint);
    }
    for (const int column : {area.column, area.right()}) {
        for (int row = area.row; row <= area.bottom(); ++row) {
            write(row, column, glyph("│", "|"), kFaint);
        }
        write(area.row, column, glyph(column == area.column ? "╭" : "╮", "+"), kFaint);
        write(area.bottom(), column, glyph(column == area.column ? "╰" : "╯", "+"), kFaint);
    }
    if (!title.empty()) {
        write(area.row, area.column + 2, ' ' + clipped(title, area.columns - 6) + ' ', kBold);
    }
}

void Canvas::title_bar(std::string_view left, std::string_view right) {
    const Style bar = looks_.color ? Style{Ink::ivory, Ink::bar} : Style{};
    fill({0, 0, 1, columns_}, bar);
    const int start = write_before(0, columns_ - 1, right, bar);
    write(0, 1, clipped(left, start - 3), {bar.text, bar.ground, true});
}

Input Canvas::click(Spot spot) const {
    // What was drawn last lies on top.
    Input clicked;
    for (const auto& [area, input] : targets_) {
        if (spot.row >= area.row && spot.row <= area.bottom() && spot.column >= area.column &&
            spot.column <= area.right()) {
            clicked = input;
        }
    }
    return clicked;
}

std::string Canvas::text() const {
    std::string text;
    for (int row = 0; row < rows_; ++row) {
        std::string line;
        for (int column = 0; column < columns_; ++column) {
            for (const char32_t character : at(row, column).characters) {
                if (character != 0) append_character(line, character);
            }
        }
        text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    return text;
}

}  // namespace ldb::tui

// Rows of cells, from text as a spreadsheet saves it or a person types it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ldb::club {

struct SheetRow {
    // Where it begins, from 1.
    int line = 0;
    // Printable, with single spaces between words and none around them. The last is not empty.
    std::vector<std::string> cells;

    // Empty beyond the last.
    [[nodiscard]] std::string_view at(std::size_t column) const {
        return column < cells.size() ? std::string_view{cells[column]} : std::string_view{};
    }
};

// As a cell is kept.
std::string tidied(std::string_view cell);

// With LF line ends, ordinary spaces and quotes, and nothing invisible.
std::string plain_sheet(std::string_view text);

// Both take plain text. This is the separator that a first line such as "sep=;" names.
std::optional<char> declared_separator(std::string_view text);
// Without that line, blank rows, rules and # comments. A mail's "To:" line is one cell, without its
// label.
std::vector<SheetRow> read_sheet(std::string_view text, char separator);

}  // namespace ldb::club

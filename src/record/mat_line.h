// Takes single lines of a Jellyfish match file apart.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/position.h"

namespace ldb::record {

// What one player did, or a word on the result.
struct Cell {
    enum class Kind { roll, offer_double, take, pass, wins, loses };

    Kind kind = Kind::roll;
    // From the first word, such as "31:" or "Doubles", up to the next cell.
    std::string_view text;
    // Going by how far it is indented, which matters only for a cell that stands alone.
    bool is_far_right = false;
};

// " 12) 31: 8/5 6/5     Doubles => 2"
struct MoveLine {
    // 0 for a line without one.
    int number = 0;
    // Whatever stands before the first cell.
    std::string_view stray;
    std::vector<Cell> cells;
};
MoveLine split_move_line(std::string_view line);

// The first whole number in the text, or 0.
int number_in(std::string_view text);

// The number in "7 point match", however large; nothing for any other line.
std::optional<std::string_view> match_length_in(std::string_view line);
// "Game 3"
bool starts_game(std::string_view line);

// "Ann : 2          Bob,1650 : 0"
struct ScoreLine {
    rules::BySide<std::string> players;
    rules::Score score;
};
std::optional<ScoreLine> parse_score_line(std::string_view line);

// From `[Event "Club final"]`, `[matchtitle Club final]` or `Event: Club final`.
struct MatTag {
    // In lower case, without spaces.
    std::string name;
    std::string_view value;
};
MatTag parse_tag(std::string_view comment);

}  // namespace ldb::record

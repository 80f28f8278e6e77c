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
    enum class Kind { roll, offer_double, take, pass, wins, loses, resigns };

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
    // What follows a semicolon.
    std::string_view remark;

    // "Double here is close" and "12:45 resumed" only start as moves do.
    [[nodiscard]] bool is_prose() const;
};
MoveLine split_move_line(std::string_view line);

// Where Backgammon Galaxy starts the line of the result without ending the one before, as in
// " 9) 61: 13/7 8/7      9)  Losses 1 point". Otherwise the line's size.
std::size_t start_of_joined_line(std::string_view line);

// The first whole number in the text, or 0.
int number_in(std::string_view text);

// "7 point match"
struct LengthLine {
    // However large.
    std::string_view digits;
    // More words follow, so it may be a comment that only starts alike.
    bool runs_on = false;
};
std::optional<LengthLine> parse_length_line(std::string_view line);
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

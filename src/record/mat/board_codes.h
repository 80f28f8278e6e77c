// Boards as text in a .mat file: Snowie's after "Illegal play", eXtreme Gammon's after "Set Pos".
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rules/position.h"

namespace ldb::record {

// From the side of the player on roll.
std::optional<rules::Board> parse_snowie_board(std::string_view fields);
std::string snowie_position(const rules::Position& position);

struct SetPosition {
    // From the first player's side.
    rules::Board board;
    rules::Cube cube;
};
// "-b----E-C---eE---c-e----B-/0"
std::optional<SetPosition> parse_set_position(std::string_view text);
std::string set_position(const rules::Position& position);

}  // namespace ldb::record

// The short codes by which backgammon programs exchange positions.
#pragma once

#include <string>
#include <string_view>

#include "base/result.h"
#include "rules/position.h"

namespace ldb::rules {

// GNU Backgammon's Position ID, with `board.mine` on roll.
std::string position_id(const Board& board);
Result<Board> parse_position_id(std::string_view id);

// GNU Backgammon's Match ID. Its player 0 is the first side.
std::string match_id(const Position& position);
// "POSITION:MATCH"
std::string gnu_id(const Position& position);
// eXtreme Gammon's ID, with the player on roll at the bottom.
std::string xgid(const Position& position);

// A Position ID alone (a money game with a centred cube), a GNU ID or an XGID.
Result<Position> parse_position(std::string_view id);

}  // namespace ldb::rules

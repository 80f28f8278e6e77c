// A match in sentences, whole or in the pieces that a running record is made of.
#pragma once

#include <string>

#include "record/match.h"

namespace ldb::record {

// Each piece is printable, and is whole lines.

// The players, rules and score of a game, counted from 0; and its board, if that is unusual.
std::string transcribe_start(const Match& match, std::size_t game);
// With its comments.
std::string transcribe_move(const Match& match, const Move& move);
// The result and the new score; empty while the game is unfinished.
std::string transcribe_outcome(const Match& match, const Game& game);

std::string transcribe(const Match& match);

}  // namespace ldb::record

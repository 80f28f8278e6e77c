// A match in sentences, whole or in the pieces that a running record is made of.
#pragma once

#include <string>

#include "record/match.h"

namespace ldb::render {

// Each piece is printable, and is whole lines.

// The players, rules and score of a game, counted from 0; and its board, if that is unusual.
std::string transcribe_start(const record::Match& match, std::size_t game);
// With its comments.
std::string transcribe_move(const record::Match& match, const record::Move& move);
// The result and the new score; empty while the game is unfinished.
std::string transcribe_outcome(const record::Match& match, const record::Game& game);

std::string transcribe(const record::Match& match);

}  // namespace ldb::render

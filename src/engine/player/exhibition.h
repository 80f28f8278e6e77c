// The computer plays both sides of a recorded game.
#pragma once

#include <functional>

#include "engine/player/player.h"
#include "record/match.h"

namespace ldb::engine {

// Adds one move to an unfinished game, and the outcome if that move ends it.
void play_next_move(record::Game& game, Level level, const std::function<rules::Dice()>& roll);

}  // namespace ldb::engine

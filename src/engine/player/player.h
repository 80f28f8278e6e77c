// The computer as an opponent. The same position always gets the same answer.
#pragma once

#include <array>
#include <string_view>

#include "engine/search/depth.h"
#include "rules/play.h"
#include "rules/position.h"

namespace ldb::engine {

enum class Level { beginner = 1, casual, intermediate, advanced, expert };

inline constexpr std::array kLevels{Level::beginner, Level::casual, Level::intermediate,
                                    Level::advanced, Level::expert};

std::string_view name_of(Level level);

// Empty for a dance.
rules::Play choose_play(const rules::Position& with_dice, Level level,
                        const StopRequest& stop = {});
// False when the rules allow no double.
bool offers_double(const rules::Position& position, Level level, const StopRequest& stop = {});
// The doubler is the player on roll.
bool takes_double(const rules::Position& position, Level level, const StopRequest& stop = {});
// Whether, having been doubled, it gains by doubling the stakes again.
bool offers_beaver(const rules::Position& position, Level level, const StopRequest& stop = {});
// For the player on roll, with the cube as the opponent has taken it.
bool takes_beaver(const rules::Position& position, Level level, const StopRequest& stop = {});

// Whether the offer of the player on roll is worth as much as playing on.
bool accepts_resignation(const rules::Position& position, const StopRequest& stop = {});

}  // namespace ldb::engine

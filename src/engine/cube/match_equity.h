// What the score of a match is worth: the published figure where there is one, and elsewhere
// computed from those with the same model of the cube as the search uses.
#pragma once

#include <cstdint>

#include "engine/cube/stakes.h"
#include "rules/position.h"

namespace ldb::engine {

// The chance that the player on roll wins the match, from the start of a game at this score.
double match_winning_chance(const rules::Position& position);

// The same once that player has won so many points in this game, or lost minus that many.
double match_chance_after(const rules::Position& position, std::int64_t points);
// The same for an equity in units of the present cube.
double match_chance_at(const rules::Position& position, double equity);

// The equity of winning a single game at the present cube; losing one is worth minus that. It is 1
// at every score but one, where a single game hardly matters.
double single_game_at(const rules::Position& position);
// For the player on roll, on that scale.
Stakes stakes_of(const rules::Position& position);

// What equities of 1 and -1 are worth with the cube at another value.
struct CubeUnits {
    double won = 1;
    double lost = -1;

    [[nodiscard]] double converted(double equity) const {
        return (won + lost + equity * (won - lost)) / 2;
    }
};

// For turning an equity with the cube at `value` into the units of `position`.
CubeUnits units_of(const rules::Position& position, int value);

}  // namespace ldb::engine

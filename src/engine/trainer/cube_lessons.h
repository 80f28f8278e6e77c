// What self-play teaches about the cube. The games are played without one. But each is followed at
// some stakes with the cube in every place at once, as a search would turn it.
#pragma once

#include "engine/cube/stakes.h"
#include "engine/evaluation.h"
#include "engine/trainer/random.h"

namespace ldb::engine {

// The equities of a board at one of the stakes. "Me" is the same player throughout a game.
struct CubeLesson {
    // Lasts as long as the program.
    const Stakes* stakes = nullptr;
    Equities equities;
};

// For money, and at a match score.
using CubeLessons = std::array<CubeLesson, 2>;

// The stakes of a new game, with equities of zero.
CubeLessons random_stakes(Random& random);

// The equities of a board that `mover` has left, if the other player rolls without doubling.
Equities estimate(const Stakes& stakes, const Evaluation& for_mover, Who mover);

// Like Stakes::with_option on `outcome`, but the players choose by `expected`. If they chose by the
// outcome they would gain from knowing the dice to come.
Equities with_blind_option(const Stakes& stakes, const Equities& expected, const Equities& outcome,
                           Who on_roll);

// The gradient of the squared error in the lessons' equities. `for_mover` should have the chances
// of the same lesson, so that the corrections learn the cube and not the errors of the chances.
CubeLife cube_error(const CubeLessons& lessons, const Evaluation& for_mover, Who mover);

}  // namespace ldb::engine

// The engine's opinion of plays and of the cube. It is given a position, never a coming roll.
// Equities are for the player on roll, in units of the present cube. In a match they are scaled so
// that winning or losing a single game is 1 or -1.
#pragma once

#include <optional>
#include <vector>

#include "engine/search/cube_decision.h"
#include "engine/search/depth.h"
#include "rules/play.h"
#include "rules/position.h"

namespace ldb::engine {

struct RankedPlay {
    rules::Play play;
    // Still from the mover's side, as are the chances.
    rules::Board after;
    double equity = 0;
    Chances chances;
    // Less than was asked for when the play was too far behind to look at more deeply.
    int plies = 0;
    // The opponent's choice after it, from their side, as the same search saw it.
    CubeDecision next_cube;
};

// Every legal play, best first; none for a dance or without dice. The play that leads to `wanted`
// is searched to the full depth however bad it looks. Of plays after which the opponent cashes, the
// nearest to a take comes first.
std::vector<RankedPlay> rank_plays(const rules::Position& with_dice, Depth depth,
                                   const std::optional<rules::Board>& wanted = std::nullopt,
                                   const StopRequest& stop = {});

// As before the roll, whatever dice or offer the position holds.
CubeDecision decide_cube(const rules::Position& position, int plies, const StopRequest& stop = {});

// Before the roll, if nobody could ever double.
double cubeless_equity(const rules::Position& position, int plies);

// With the best play of the dice if they are rolled, and otherwise the best use of the cube.
double equity_of(const rules::Position& position, int plies, const StopRequest& stop = {});

}  // namespace ldb::engine

// The engine's opinion of plays and of the cube. It is given a position, never a coming roll.
// Equities are for the player on roll, in units of the present cube. In a match they are scaled so
// that winning or losing a single game is 1 or -1.
#pragma once

#include <optional>
#include <vector>

#include "engine/chances.h"
#include "engine/search/depth.h"
#include "rules/play.h"
#include "rules/position.h"

namespace ldb::engine {

struct CubeDecision {
    double no_double = 0;
    double double_take = 0;
    double double_pass = 0;
    Chances chances;
    // Whether the rules let the player on roll double at all.
    bool may_double = true;
    // After a beaver and the right answer to it, if beavers were allowed for.
    std::optional<double> double_beaver;

    // After a double and the right answer.
    [[nodiscard]] double doubled() const;
    [[nodiscard]] bool should_double() const;
    // Also when a beaver is better still.
    [[nodiscard]] bool should_take() const { return double_take <= double_pass || should_beaver(); }
    [[nodiscard]] bool should_beaver() const;
};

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
// is searched to the full depth however bad it looks.
std::vector<RankedPlay> rank_plays(const rules::Position& with_dice, Depth depth,
                                   const std::optional<rules::Board>& wanted = std::nullopt,
                                   const StopRequest& stop = {});

// As before the roll, whatever dice or offer the position holds.
CubeDecision decide_cube(const rules::Position& position, int plies, const StopRequest& stop = {});

// The same at a table where a double may be beavered.
CubeDecision decide_cube_with_beavers(const rules::Position& position, int plies,
                                      const StopRequest& stop = {});

// Before the roll, if nobody could ever double.
double cubeless_equity(const rules::Position& position, int plies);

// With the best play of the dice if they are rolled, and otherwise the best use of the cube.
double equity_of(const rules::Position& position, int plies, const StopRequest& stop = {});

}  // namespace ldb::engine

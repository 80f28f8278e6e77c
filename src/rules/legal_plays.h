// Which plays the rules allow, and why the others are refused.
#pragma once

#include <string>
#include <vector>

#include "base/result.h"
#include "rules/board.h"
#include "rules/dice.h"
#include "rules/play.h"

namespace ldb::rules {

struct LegalPlay {
    Play play;
    // Still from the mover's side.
    Board after;
};

// One play for each board that the roll can lead to. Empty for a dance.
std::vector<LegalPlay> legal_plays(const Board& board, Dice dice);

// Whether the step can be made now, leaving aside what the rest of the roll requires.
bool can_step(const Board& board, Step step);
// The same, with the reason. `name_point` words a point, for a screen that numbers them its way.
using PointNamer = std::string (*)(int point);
Status check_step(const Board& board, Step step);
Status check_step(const Board& board, Step step, PointNamer name_point);

// The board after the play. A play is legal when each step is, and it leads to a board that a
// full use of the dice leads to; so a last checker may come off with one die or with two.
Result<Board> check_play(const Board& board, Dice dice, const Play& play);

// The dice that `so_far` has not used, the larger first.
std::vector<int> dice_left(Dice dice, const Play& so_far);
// The steps that can follow `so_far` on the way to a legal play. `board` is the turn's start.
std::vector<Step> next_steps(const Board& board, Dice dice, const Play& so_far);

}  // namespace ldb::rules

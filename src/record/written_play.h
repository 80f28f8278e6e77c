// A play as a file gives it, which may break the rules and must be followed all the same.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rules/board.h"
#include "rules/dice.h"
#include "rules/play.h"

namespace ldb::record {

struct WrittenPlay {
    // The steps, if it is legal.
    rules::Play play;
    // After as much of it as can be done at all.
    rules::Board after;
    // Why it is not legal.
    std::optional<std::string> fault;
};

WrittenPlay follow_play(const rules::Board& board, rules::Dice dice, std::string_view text);

// The same, where a blot can have been hit only at the end of a hop.
WrittenPlay follow_landings(const rules::Board& board, rules::Dice dice, std::string_view text);

// The mover's checkers that changed places, in standard notation.
std::string describe_change(const rules::Board& before, const rules::Board& after);

}  // namespace ldb::record

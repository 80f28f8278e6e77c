// Reads a play as people type it, and finds the legal play that it means.
#pragma once

#include <string_view>
#include <vector>

#include "base/result.h"
#include "rules/board.h"
#include "rules/dice.h"
#include "rules/play.h"

namespace ldb::rules {

// One checker's move as written, which may take several dice or break every rule.
struct Hop {
    int from = kOff;
    int to = kOff;
    bool starred = false;

    bool operator==(const Hop&) const = default;
};

// "24/18 13/11", "24-18,13-11", "24 18 13 11", "8/5(2)", "8/5x2", "b/22*", "6/o", "24/18*/15".
Result<std::vector<Hop>> parse_hops(std::string_view text);

// The hops may come in any order. A hop that can avoid hitting on its way does; one that could
// still mean two plays is refused, naming both.
Result<Play> resolve_hops(const Board& board, Dice dice, const std::vector<Hop>& hops);

Result<Play> parse_play(const Board& board, Dice dice, std::string_view text);

}  // namespace ldb::rules

// How a game ended.
#pragma once

#include "rules/position.h"
#include "rules/side.h"

namespace ldb::rules {

// A game is foregone once no dice can change its winner or what it counts.
enum class Ending { borne_off, passed, resigned, forfeited, timed_out, foregone };

struct Outcome {
    Side winner = Side::first;
    Ending ending = Ending::borne_off;
    // As it counted, after the Jacoby and European rules.
    Win win = Win::single;
    int points = 1;

    // It was not played out or agreed, and so ends a match whatever the score.
    [[nodiscard]] bool is_forfeit() const {
        return ending == Ending::forfeited || ending == Ending::timed_out;
    }

    bool operator==(const Outcome&) const = default;
};

}  // namespace ldb::rules

// How a game ended.
#pragma once

#include "rules/position.h"
#include "rules/side.h"

namespace ldb::rules {

enum class Ending { borne_off, passed, resigned, forfeited };

struct Outcome {
    Side winner = Side::first;
    Ending ending = Ending::borne_off;
    // As it counted, after the Jacoby and European rules.
    Win win = Win::single;
    int points = 1;

    bool operator==(const Outcome&) const = default;
};

}  // namespace ldb::rules

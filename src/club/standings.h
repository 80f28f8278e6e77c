// The order of an event's players.
#pragma once

#include <optional>
#include <vector>

#include "club/event.h"

namespace ldb::club {

struct Standing {
    int entrant = 0;
    // From 1. Players whom nothing parts share one.
    int place = 0;
    int won = 0;
    int lost = 0;
    int points_for = 0;
    int points_against = 0;
};

// Every entrant, the best first.
std::vector<Standing> standings(const Event& event);
// Once the event is over, unless it was closed before anything was decided.
std::optional<int> winner_of(const Event& event);

}  // namespace ldb::club

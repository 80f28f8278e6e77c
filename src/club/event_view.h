// An event as its players may see it. It holds no address and no comment, so it can be published.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "club/event.h"
#include "club/ratings.h"

namespace ldb::club {

struct EventView {
    std::string name;
    std::string director;
    // "7-point match, Crawford rule"
    std::string terms;
    // Before the start its entrants are those who have accepted.
    Event event;
    // The id of the table of each of the event's pairings, in their order.
    std::vector<std::string> table_ids;
    // By entrant's number. A member's ldb knows only the values.
    std::map<int, Rating> ratings;
    // The user's own number, or 0.
    int me = 0;
    // Only for the director, and never published: the names of those who are not in.
    std::vector<std::string> unanswered;
    std::vector<std::string> declined;
    // Likewise: the addresses from which mail comes back, so that a table waits.
    std::vector<std::string> unreachable;
    // Likewise: the names of the members whose ldb cannot read the director's.
    std::vector<std::string> not_upgraded;
};

// A line of a director's rating list.
struct RatedPlayer {
    std::string name;
    Rating rating;
};

}  // namespace ldb::club

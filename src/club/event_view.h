// An event as its players may see it. It holds no address and no comment, so it can be published.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "club/event.h"
#include "club/ratings.h"

namespace ldb::club {

// What an open table waits for. A time of 0 is none.
struct Wait {
    enum class Hold { none, holiday, upgrade, outbox, bounce };

    int entrant = 0;
    std::int64_t since = 0;
    std::int64_t deadline = 0;
    std::int64_t notice_ends = 0;
    // Of a table that is played elsewhere: when its players last told of it.
    std::int64_t reported_at = 0;
    // Why that player's clock stands.
    Hold hold = Hold::none;
};

// For someone who is not the director.
struct Membership {
    // The view is as of then. 0 until the director has answered.
    std::int64_t told_at = 0;
    // They entered in words, before they had an ldb.
    bool is_guest = false;
};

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
    std::string id;
    std::int64_t now = 0;
    // By the place of the pairing, for the open tables that the user can see. Never published.
    std::map<std::size_t, Wait> waits;
    std::optional<Membership> membership;
};

// A line of a director's rating list.
struct RatedPlayer {
    std::string name;
    Rating rating;
};

struct MemberView : RatedPlayer {
    std::string address;
    // The names of those that they have entered.
    std::vector<std::string> events;
    // In the latest of them.
    bool is_guest = false;
    bool has_played = false;
};

}  // namespace ldb::club

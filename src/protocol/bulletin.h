// What the director of an event tells its members, and what they ask of the director.
#pragma once

#include <string>
#include <vector>

#include "base/address.h"
#include "club/lines.h"
#include "club/pairing.h"
#include "protocol/terms.h"

namespace ldb::protocol {

// With these, and the longest words, a bulletin still fits in a packet.
inline constexpr std::size_t kMostEntrantLines = 50;
inline constexpr std::size_t kMostPairingLines = 50;
inline constexpr std::size_t kLongestAnnouncement = 4000;

// Someone who has accepted: what a member may know of their line, and their name.
struct ListedEntrant {
    int number = 0;
    std::string name;
    int seed = 0;
    // In hundredths of a point.
    int rating = 0;
    bool is_guest = false;
    bool has_withdrawn = false;
    // Only for an opponent, and the key for the reader too.
    Key key;
    Address address;
    int returns = 0;
    // Of the line, and of the name and the rating.
    club::Revision revision = 0;
    club::Revision card_revision = 0;
};

// Lines of the club's log, as they stand. In version 2 each has the packet's `time` for its
// revision.
struct Bulletin {
    Id event;
    // Empty in one that is about a single pairing, for both its players.
    Key reader;
    // The one before it to that reader, since which these lines have changed. Empty if they are
    // all.
    Id after;
    int field = 0;
    bool is_closed = false;
    // The `time` of the reader's latest note that has come, and at least 1.
    Time heard = 0;
    // For the table's log or, of one reader, for all the bulletins that they have.
    bool asks = false;
    std::string say;
    std::vector<ListedEntrant> entrants;
    std::vector<club::PairingLine> pairings;
    // The director places by the rules of club::Placing::fair.
    bool has_fair_places = false;
    // Of the event's own line.
    club::Revision revision = 0;
    // Of the reader's challenge. `say` is then the name that it is about.
    club::Obstacle obstacle = club::Obstacle::none;
};

// A member's note at the table of their entry.
struct Request {
    enum class Wish { challenge, withdraw, standings, away };
    Wish wish = Wish::standings;
    // Whom to challenge, as it was typed.
    std::string name;
    // Of a holiday, in which no new table is to begin.
    Time until = 0;
};

// A replay's begins as the first's does, and so keeps its place among results of the same second.
inline Id pairing_id(const Id& event, const club::PairingKey& key) {
    Id id = Hash{"pairing"}.add(event).add(key.round).add(key.first).add(key.second).as<Id>();
    if (key.replay == 0) return id;
    const Id ending = Hash{"replay"}.add(id).add(key.replay).as<Id>();
    const auto half = std::ssize(id.data) / 2;
    std::copy(ending.data.begin() + half, ending.data.end(), id.data.begin() + half);
    return id;
}

}  // namespace ldb::protocol

// What the director of an event tells its members, and what they ask of the director.
#pragma once

#include <string>
#include <vector>

#include "base/address.h"
#include "protocol/terms.h"

namespace ldb::protocol {

// With these, and the longest words, a bulletin still fits in a packet.
inline constexpr std::size_t kMostEntrantLines = 50;
inline constexpr std::size_t kMostPairingLines = 50;
inline constexpr std::size_t kLongestAnnouncement = 4000;

// Someone who has accepted.
struct EntrantLine {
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
};

struct PairingLine {
    int round = 0;
    int first = 0;
    int second = 0;
    bool second_invites = false;
    Id table;
    Time began = 0;
    // What the director has given each player.
    Time extra_time = 0;
    // A final notice: the length of the log that it is for, and when it ends.
    int notice_length = 0;
    Time notice_ends = 0;
    int first_score = 0;
    int second_score = 0;
    // Nobody, in a pairing that is decided, if both have withdrawn.
    int winner = 0;
    // Played, on time, forfeited or awarded, from 0.
    int decision = 0;
    Time decided_at = 0;
    bool is_rated = false;
    // Its table is of version 2, since it was announced in that.
    bool is_version2 = false;
};

// Of two lines about one thing, that in the packet with the later `time` stands.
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
    std::vector<EntrantLine> entrants;
    std::vector<PairingLine> pairings;
    // The director places by the rules of club::Placing::fair.
    bool has_fair_places = false;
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

inline Id pairing_id(const Id& event, int round, int first, int second) {
    return Hash{"pairing"}.add(event).add(round).add(first).add(second).as<Id>();
}

}  // namespace ldb::protocol

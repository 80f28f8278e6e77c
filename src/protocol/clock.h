// A table's clocks, and results on time.
//
// Nobody's clock is trusted. Each player keeps an account of their own from the times in the
// packets, and believes one only as far as it fits when that packet really came. Between honest
// programs and prompt mail the two accounts agree. Where they do not, the final notice is what
// binds.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

#include "protocol/log.h"
#include "protocol/pauses.h"

namespace ldb::protocol {

// From the first final notice at a table to a claim, and from later ones.
inline constexpr Time kFirstNoticePeriod = 3 * kSecondsInDay;
inline constexpr Time kLaterNoticePeriod = kSecondsInDay;
// A move that reaches the claimant within this undoes a claim.
inline constexpr Time kTimeToUndo = 3 * kSecondsInDay;
// From each player at an event's table, in all, so that a false word cannot stall it for ever.
inline constexpr Time kMostWaitBelieved = 90 * kSecondsInDay;

// A notice may be the first that a player sees of a turn, so none gives less than the increment.
inline Time notice_period(const TimeControl& clock, Time usual = kFirstNoticePeriod) {
    return std::max(usual, clock.increment);
}

// The turns that are over. It is kept, so that no turn is counted twice or anew.
struct Account {
    // The length of the log that it covers, and when the turn after that began.
    int length = 0;
    Time since = 0;
    // Increments less the time used.
    rules::BySide<Time> balance;
    // When the time for my latest turn would have run out.
    Time my_last_deadline = 0;
};

// What the director of an event has said of a table, in place of the players' notices and claims.
struct Directions {
    // For each player.
    Time extra_time = 0;
    // A final notice: the length of the log that it is for, and when it ends; 0 for none.
    int notice_length = 0;
    Time notice_ends = 0;

    // As the pauses put it off. Nothing if there is none for that length.
    [[nodiscard]] std::optional<Time> end_of_notice(Time period, int length,
                                                    const Pauses& pauses) const;
};

// All that the clocks are read from.
struct Timeline {
    const Log& log;
    // In order of their time.
    const std::vector<Packet>& notes;
    rules::Side me = rules::Side::first;
    // When a packet counts as having come, or a notice of mine as having left, where that is not
    // what it says. A notice of mine that has no such time has not left.
    std::function<std::optional<Time>(const Packet&)> observed;
    // In any order: when the turn at that length of the log could not be played, since its mail
    // had not come through.
    std::function<std::vector<Pause>(int length)> waits;
    Time now = 0;
    Directions directions;
    enum class Role {
        // Sees the table's mail come and go.
        keeper,
        // Of an event. These two decide nothing without the director's notice, and so can take the
        // players' word for how long they waited.
        member,
        distant_director,
    };
    Role role = Role::keeper;
};

enum class ClaimState {
    none,
    // The opponent has claimed, and a move of mine may still undo that.
    pending,
    decided,
    // The opponent has claimed, and by my own account I was in time.
    contested,
};

struct Ruling {
    ClaimState state = ClaimState::none;
    rules::Side loser = rules::Side::first;
    // The claim, the length of the log that it is for, and until when a move undoes it.
    Id claim;
    int length = 0;
    Time final_at = 0;
};

struct ClockReading {
    rules::BySide<Time> left;
    // When the player who is to write could first move, and when their time runs out.
    Time began = 0;
    Time deadline = 0;
    // 0 unless that player is away.
    rules::BySide<Time> away_until;
    // Once a final notice is in force for this turn: from when the table can be claimed.
    std::optional<Time> claim_from;
    Ruling ruling;
};

// Charges the packets that the account does not yet cover. Without a clock it keeps only `since`.
Account brought_up_to_date(Account account, const Timeline& timeline);

// Of a table with a clock that has been accepted, and an account that is up to date.
ClockReading read_clock(const Account& account, const Timeline& timeline);

// How much longer that player may be away from now on.
Time time_left_to_be_away(const Timeline& timeline, rules::Side side);

}  // namespace ldb::protocol

// What the inviter lays down for a table.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/address.h"
#include "base/duration.h"
#include "base/result.h"
#include "protocol/crypto.h"
#include "rules/position.h"

namespace ldb::protocol {

// Over a thousand games, and about 20 ms to walk.
inline constexpr int kLongestChain = 65536;
inline constexpr int kMostAutodoubles = 8;

// Seconds, since 1970 where it is a moment.
using Time = std::int64_t;

inline constexpr Time kLongestReserve = 365 * kSecondsInDay;
inline constexpr Time kLongestIncrement = 30 * kSecondsInDay;

struct TimeControl {
    // What each player starts with; 0 for no clock.
    Time reserve = 0;
    // Gained with each play.
    Time increment = 0;

    explicit operator bool() const { return reserve > 0; }
    bool operator==(const TimeControl&) const = default;
};

// "10+1", "36h+12h", "10", or "none".
Result<TimeControl> parse_time_control(std::string_view text);

// Whether a player moves toward the higher or the lower numbers of the 1993 screen.
enum class Direction { up, down };

inline constexpr std::size_t kLongestEventName = 60;

// The event that a table belongs to.
struct EventTerms {
    Key director;
    Nonce nonce;
    std::string name;
    std::string format;
    // The invitation is to the event itself. Its acceptance ends the table, and no game is played.
    bool is_entry = false;

    // Nobody but its director can make an event with this id.
    [[nodiscard]] Id id() const { return Hash{"event"}.add(director).add(nonce).as<Id>(); }
    explicit operator bool() const { return !director.empty(); }
    bool operator==(const EventTerms&) const = default;
};

struct Terms {
    rules::Rules rules;
    bool permanent = false;
    // Nobody can see a roll before deciding whether to double.
    bool strict = false;
    // How many tied opening rolls may double the stake.
    int autodouble = 0;
    int chain_length = kLongestChain;
    // The inviter's letter and the invitee's, and the inviter's direction.
    std::string colors = "rw";
    Direction direction = Direction::up;
    // Where both players report each game's result, if anywhere.
    Address notify;
    // Carried over from a table that could not go on.
    rules::Score score;
    rules::Crawford crawford = rules::Crawford::before;
    // A GNU ID from which the first game starts. Only a game against the computer has one.
    std::string start;

    // These came with version 2.
    TimeControl clock;
    bool nackgammon = false;

    EventTerms event;

    bool operator==(const Terms&) const = default;
};

rules::Board opening_board(const Terms& terms);

// Two letters that differ by more than case.
Status check_colors(std::string_view colors);
Status check_terms(const Terms& terms);

}  // namespace ldb::protocol

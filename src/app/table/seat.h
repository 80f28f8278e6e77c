// One of the two places at a table: whose ldb signs for it, and where its commands come from.
#pragma once

#include <limits>

#include "protocol/state.h"
#include "store/tables.h"

namespace ldb::app {

enum class Holder { this_ldb, other_ldb };

enum class Source {
    // The screen, or -do.
    user,
    engine,
    // Plain replies to mail.
    replies,
    // Another ldb, which sends them as signed packets.
    packets,
};

struct Seat {
    Holder holder = Holder::this_ldb;
    Source source = Source::user;

    // This ldb has the key and the dice.
    [[nodiscard]] constexpr bool is_held_here() const { return holder == Holder::this_ldb; }
    // Every packet of the table must reach it by mail.
    [[nodiscard]] constexpr bool exchanges_packets() const { return source == Source::packets; }
    [[nodiscard]] constexpr bool is_engine() const { return source == Source::engine; }
    [[nodiscard]] constexpr bool plays_by_reply() const { return source == Source::replies; }

    // How often ldb may remind it of one turn unasked. A guest is a person with no program to sift
    // their mail, and has consented to none before accepting.
    [[nodiscard]] constexpr int most_reminders(protocol::Phase phase) const {
        if (exchanges_packets()) return std::numeric_limits<int>::max();
        return plays_by_reply() && phase != protocol::Phase::invited ? 1 : 0;
    }

    bool operator==(const Seat&) const = default;
};

inline constexpr Seat kRemoteSeat{Holder::other_ldb, Source::packets};
inline constexpr Seat kComputerSeat{Holder::this_ldb, Source::engine};
inline constexpr Seat kGuestSeat{Holder::this_ldb, Source::replies};

// To and from the game file's word for an opponent's seat.
constexpr store::Opponent stored_as(Seat seat) {
    if (!seat.is_held_here()) return store::Opponent::by_mail;
    return seat.is_engine() ? store::Opponent::computer : store::Opponent::guest;
}
constexpr Seat seat_of(store::Opponent opponent) {
    if (opponent == store::Opponent::by_mail) return kRemoteSeat;
    return opponent == store::Opponent::computer ? kComputerSeat : kGuestSeat;
}

}  // namespace ldb::app

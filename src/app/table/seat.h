// One of the two places at a table: whose ldb signs for it, and where its commands come from.
#pragma once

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

    [[nodiscard]] constexpr bool is_held_here() const { return holder == Holder::this_ldb; }
    [[nodiscard]] constexpr bool is_engine() const { return source == Source::engine; }
    [[nodiscard]] constexpr bool plays_by_reply() const { return source == Source::replies; }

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

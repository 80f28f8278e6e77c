// The lines of a club's log. Each says how one thing stands from then on, and none holds a name or
// an address. They are stored as in store/fields.h, so a new member goes last in `fields`.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>

#include "club/event.h"

namespace ldb::club {

// Orders the lines about one thing. It rises with the time, in hundredths of a second.
using Revision = std::int64_t;
inline constexpr Revision kRevisionsInSecond = 100;

// The id of the director's own place among the members.
inline constexpr std::string_view kDirector = "director";

// Someone who has been invited to any of the club's events.
struct MemberLine {
    std::string id;
    // The member whom they have turned out to be, if any.
    std::string merged_into;
    bool is_forgotten = false;
    // The director gave no name, so the one in their acceptance is taken.
    bool has_guessed_name = false;
    Revision revision = 0;

    auto fields() { return std::tie(id, merged_into, is_forgotten, has_guessed_name, revision); }
    bool operator==(const MemberLine&) const = default;
};

struct EventLine {
    std::string id;
    // These three are as in Event.
    int field = 0;
    bool is_closed = false;
    int at_once = kUsualTablesAtOnce;
    bool has_fair_places = false;
    // The rounds whose standings have been mailed, and when a ladder's next go out.
    int rounds_told = 0;
    std::int64_t standings_due = 0;
    Revision revision = 0;

    auto fields() {
        return std::tie(id, field, is_closed, at_once, has_fair_places, rounds_told, standings_due,
                        revision);
    }
    bool operator==(const EventLine&) const = default;
};

// The numbers are stored.
enum class EntrantAnswer { none = 0, accepted = 1, declined = 2, withdrawn = 3 };

struct EntrantLine {
    int number = 0;
    // Known only to the director, as are `entry` and `may_join_late`.
    std::string member;
    EntrantAnswer answer = EntrantAnswer::none;
    // 0 unless they play.
    int seed = 0;
    bool is_guest = false;
    // Of their own ldb, in hexadecimal. An entrant knows only those of opponents.
    std::string key;
    // The table at which they are invited. The director has none.
    std::string entry;
    bool may_join_late = false;
    // How often the director has let them back in. A "stop" from before that no longer holds.
    int returns = 0;
    Revision revision = 0;

    [[nodiscard]] bool is_director() const { return member == kDirector; }
    // The director's ldb signs for their seat.
    [[nodiscard]] bool is_held_by_director() const { return is_guest || is_director(); }

    auto fields() {
        return std::tie(number, member, answer, seed, is_guest, key, entry, may_join_late, returns,
                        revision);
    }
    bool operator==(const EntrantLine&) const = default;
};

struct PairingKey {
    // As in Pairing.
    int round = 0;
    int first = 0;
    int second = 0;
    // How often the two have been told to play it anew.
    int replay = 0;

    [[nodiscard]] bool has(int entrant) const { return entrant == first || entrant == second; }
    [[nodiscard]] int other_than(int entrant) const { return entrant == first ? second : first; }

    auto fields() { return std::tie(round, first, second, replay); }
    auto operator<=>(const PairingKey&) const = default;
};

struct PairingLine : PairingKey {
    bool second_invites = false;
    // Its table is of version 2, since it was announced in that.
    bool is_version2 = false;
    // In hexadecimal. Empty until the director knows it.
    std::string table;
    // 0 while it waits for a player to come back.
    std::int64_t began = 0;
    // What the director has given each player.
    std::int64_t extra_time = 0;
    // A final notice: the length of the log that it is for, and when it ends.
    int notice_length = 0;
    std::int64_t notice_ends = 0;

    int first_score = 0;
    int second_score = 0;
    // Nobody, in a pairing that is decided, if both have withdrawn.
    int winner = 0;
    Decision decision = Decision::played;
    std::int64_t decided_at = 0;
    bool is_rated = false;
    // It was forfeited by leaving the event, and not just the table.
    bool is_by_withdrawal = false;

    // How often a correction has changed it.
    int corrections = 0;
    // Since when it has not counted, or 0.
    std::int64_t struck_at = 0;
    // Of a result that was taken away. One that the director puts in its place is rated as of then.
    std::int64_t first_decided_at = 0;
    // A player's leaving up to that time of theirs does not count.
    std::int64_t pardoned_until = 0;
    // Of the result that the director has replaced, so that it can be put back. 0 if there is none.
    int replaced_winner = 0;
    Decision replaced_decision = Decision::played;
    Revision revision = 0;

    [[nodiscard]] const PairingKey& key() const { return *this; }
    [[nodiscard]] bool has_result() const { return winner != 0 || decided_at != 0; }
    [[nodiscard]] bool is_open() const { return !has_result() && struck_at == 0; }

    auto fields() {
        return std::tuple_cat(
            PairingKey::fields(),
            std::tie(second_invites, is_version2, table, began, extra_time, notice_length,
                     notice_ends, first_score, second_score, winner, decision, decided_at, is_rated,
                     is_by_withdrawal, corrections, struck_at, first_decided_at, pardoned_until,
                     replaced_winner, replaced_decision, revision));
    }
    bool operator==(const PairingLine&) const = default;
};

}  // namespace ldb::club

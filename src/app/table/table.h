// One table as this player has it: the shared log, the notes beside it, and the private facts.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/table/client.h"
#include "app/table/pairing.h"
#include "app/table/seat.h"
#include "protocol/clock.h"
#include "store/packets.h"
#include "store/people.h"
#include "store/seats.h"
#include "store/tables.h"

namespace ldb::app {

inline constexpr protocol::Time kInvitationLife = 30 * kDay;
// After this, a table with no clock can be abandoned.
inline constexpr protocol::Time kLongestSilence = 60 * kDay;

// What an event has of a player at one of its tables.
struct Entered {
    // Empty if it is not known.
    std::string name;
    // As in club::EntrantLine.
    int returns = 0;
};

struct Table {
    store::TableRow row;
    protocol::Log log;
    rules::BySide<Seat> seats;
    // By time, so that the order in which they arrived does not show.
    std::vector<protocol::Packet> notes;
    // Nobody while the table waits for the user's consent.
    std::optional<store::Person> person;
    // For each seat that replies play, or can: a guest's, or mine on my phone. The seat called mine
    // is a guest's too where a director holds it for one.
    rules::BySide<store::SeatRow> guests;
    // With which this ldb signs for the seat called mine.
    protocol::Key my_key;
    // Of an event's table.
    std::optional<store::PairingRow> pairing;
    rules::BySide<Entered> entrants;
    // It is of an event that the user directs.
    bool is_clubs = false;
    // My invitation has been accepted in words, by someone who has not run ldb.
    bool has_plain_acceptance = false;
    // A packet has come from beyond my head. Nothing is signed until the rest has come too.
    bool has_gap = false;
    // The user has trusted another key of the opponent's in place of the one at this table.
    bool is_their_key_replaced = false;
    // Where the next packet was made earlier than now: by a guest, in a mail that has waited.
    std::optional<protocol::Time> replied_at;
    // While it is concluded so, my own turn goes to my phone.
    bool is_phoned = false;
    // As of the last `retime`. Nothing without a clock, or before the acceptance.
    std::optional<protocol::ClockReading> clock;

    [[nodiscard]] const protocol::State& state() const { return log.state(); }
    [[nodiscard]] const protocol::Terms& terms() const { return log.state().terms; }
    [[nodiscard]] rules::Side me() const { return static_cast<rules::Side>(row.side); }
    [[nodiscard]] rules::Side them() const { return other(me()); }
    [[nodiscard]] Seat their_seat() const { return seats[them()]; }
    // Nobody is wronged by a hint, or by a move that is taken back.
    [[nodiscard]] bool is_practice() const { return their_seat().is_engine(); }
    // ldb plays my checkers in the present game.
    [[nodiscard]] bool is_greedy() const {
        return row.greedy_game == std::ssize(log.results()) + 1;
    }
    // It is for entering an event, and no game is played at it.
    [[nodiscard]] bool is_entry() const { return terms().event.is_entry; }
    // As against what a director holds for others.
    [[nodiscard]] bool is_users() const {
        return !seats[me()].plays_by_reply() && !(is_entry() && me() == rules::Side::first);
    }
    [[nodiscard]] bool is_mailed(rules::Side side) const {
        return seats[side].plays_by_reply() || (side == me() && is_phoned);
    }
    // When that seat is asked "roll or double?" by mail. Never `usual`.
    [[nodiscard]] store::Asking asking_of(rules::Side side) const;
    // The id under which its turns are timed: at an event, the pairing's.
    [[nodiscard]] std::string name_of_clock() const;
    // Of the turn at that length of the log, as app/table/waits.h knows it.
    [[nodiscard]] std::string name_of_turn(int length) const;
    [[nodiscard]] std::string name_of_turn() const { return name_of_turn(log.size()); }
    [[nodiscard]] Bookmark bookmark() const;
    // What has come of a claim on time.
    [[nodiscard]] protocol::Ruling ruling() const {
        return clock ? clock->ruling : protocol::Ruling{};
    }
    // The opponent has claimed, I have moved, and they may yet get that in time.
    [[nodiscard]] bool awaits_withdrawal(protocol::Time now) const {
        return ruling().state == protocol::ClaimState::contested && log.size() > ruling().length &&
               now < ruling().final_at;
    }

    void add_note_in_order(protocol::Packet note);
    // Who wrote a note, if a player did. Anyone may decline an invitation that names no key.
    [[nodiscard]] std::optional<rules::Side> author_of(const protocol::Packet& note) const;
    [[nodiscard]] const protocol::Packet* quit_of(rules::Side side) const;
    // My own word that I have abandoned it.
    [[nodiscard]] const protocol::Packet* my_abandonment() const;
    // The director's proposal behind an invitation of mine.
    [[nodiscard]] const protocol::Packet* proposal() const;
    // What that director added to it.
    [[nodiscard]] const protocol::Packet* cover() const;

    [[nodiscard]] std::string name_of(rules::Side side) const;
    [[nodiscard]] Address opponent_address() const;
    [[nodiscard]] char letter_of(rules::Side side) const;
    [[nodiscard]] protocol::Time expires() const;
};

// As lists and messages show a table's id.
std::string short_id(const std::string& id);
Mention mention(const Table& table);

// Brings the account and the reading of the clock up to the log, the notes and the time.
void retime(const Client& client, Table& table);
// It is an event's, and the user is not the director.
bool is_timed_by_another(const Client& client, const Table& table);
protocol::Timeline timeline_of(const Client& client, const Table& table);
// For Timeline::observed. The first time that is given for a packet stands.
void observe(Client& client, const std::string& table, const protocol::Packet& packet,
             protocol::Time time);

// Within the caller's transaction.
Table load_table(Client& client, const std::string& id);
// The same in a transaction of its own, for looking only.
Table read_table(Client& client, const std::string& id);
// Its log and notes as they were then. Nothing if it is gone, or has since taken another branch.
std::optional<Table> load_table_at(Client& client, const Bookmark& at);
// Stores the invitation and the row; the caller concludes the table. `my_guest` is the person for
// whom a director holds the seat called mine.
Result<Table> create_table(Client& client, const protocol::Packet& invite, store::TableRow row,
                           std::int64_t my_guest = 0);
// Its row and those of its seats.
void store_table(Client& client, const Table& table);
void store_packet(Client& client, const protocol::Packet& packet, const std::string& table,
                  store::Standing standing, store::Scope scope = store::Scope::own);
std::vector<protocol::Packet> stored_packets(Client& client, const std::string& table,
                                             store::Standing standing,
                                             store::Scope scope = store::Scope::own);

// Whether the folder keeps copies of it.
bool is_copied(const Client& client, const Table& table);
// Notes that the folder may lack something of it.
void want_copy(Client& client, const Table& table);

// For a seat that is held here.
protocol::Identity identity_at(const Client& client, const Table& table, rules::Side side);

}  // namespace ldb::app

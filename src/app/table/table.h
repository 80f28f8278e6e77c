// One table as this player has it: the shared log, the notes beside it, and the private facts.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/table/client.h"
#include "app/table/seat.h"
#include "store/packets.h"
#include "store/people.h"
#include "store/tables.h"

namespace ldb::app {

inline constexpr protocol::Time kInvitationLife = 30 * kDay;

struct Table {
    store::TableRow row;
    protocol::Log log;
    rules::BySide<Seat> seats;
    // By time, so that the order in which they arrived does not show.
    std::vector<protocol::Packet> notes;
    // Nobody while the table waits for the user's consent.
    std::optional<store::Person> person;
    // A packet has come from beyond my head. Nothing is signed until the rest has come too.
    bool has_gap = false;
    // The user has trusted another key of the opponent's in place of the one at this table.
    bool is_their_key_replaced = false;

    [[nodiscard]] const protocol::State& state() const { return log.state(); }
    [[nodiscard]] const protocol::Terms& terms() const { return log.state().terms; }
    [[nodiscard]] rules::Side me() const { return static_cast<rules::Side>(row.side); }
    [[nodiscard]] rules::Side them() const { return other(me()); }
    [[nodiscard]] Seat their_seat() const { return seats[them()]; }
    // Nobody is wronged by a hint, or by a move that is taken back.
    [[nodiscard]] bool is_practice() const { return their_seat().is_engine(); }
    [[nodiscard]] Bookmark bookmark() const;

    // Who wrote a note, if a player did. Anyone may decline an invitation that names no key.
    [[nodiscard]] std::optional<rules::Side> author_of(const protocol::Packet& note) const;
    [[nodiscard]] const protocol::Packet* quit_of(rules::Side side) const;
    // The director's proposal behind an invitation of mine.
    [[nodiscard]] const protocol::Packet* proposal() const;

    [[nodiscard]] std::string name_of(rules::Side side) const;
    [[nodiscard]] Address opponent_address() const;
    [[nodiscard]] char letter_of(rules::Side side) const;
    [[nodiscard]] protocol::Time expires() const;
};

enum class Closure {
    open,
    finished,
    out_of_rolls,
    expired,
    // Declined, withdrawn, or left by both players or in a dispute: nothing is at stake.
    called_off,
    forfeited,
    // A seat belongs to a key that its player no longer has.
    key_lost,
};
Closure closure_of(const Client& client, const Table& table);
// The player who has left a table that was in play, while the other has not.
std::optional<rules::Side> deserter(const Table& table);

// As lists and messages show a table's id.
std::string short_id(const std::string& id);
Mention mention(const Table& table);

// The mark whose value is the id of the invitation that has taken the place of this one.
std::string redrawn_mark(const std::string& id);
// The name of the fact that is set while that person is known to have lost the key.
std::string replacement_of(const store::Person& person, const std::string& key);

// Within the caller's transaction.
Table load_table(Client& client, const std::string& id);
// The same in a transaction of its own, for looking only.
Table read_table(Client& client, const std::string& id);
// Its log and notes as they were then. Nothing if it is gone, or has since taken another branch.
std::optional<Table> load_table_at(Client& client, const Bookmark& at);
// Stores the invitation and the row; the caller concludes the table.
Result<Table> create_table(Client& client, const protocol::Packet& invite, store::TableRow row);
void store_packet(Client& client, const protocol::Packet& packet, const std::string& table,
                  store::Standing standing);
std::vector<protocol::Packet> stored_packets(Client& client, const std::string& table,
                                             store::Standing standing);

// Notes that the folder may lack something of it.
void want_copy(Client& client, const Table& table);

// For a seat that is held here.
protocol::Identity identity_at(const Client& client, const Table& table, rules::Side side);
const protocol::Chain& chain_at(Client& client, const Table& table, rules::Side side);

// Signs and stores the next packet, for whichever local seat is to write. Mails nothing.
Status append_packet(Client& client, Table& table, protocol::Content content,
                     protocol::Remarks remarks);
// The text as a packet may carry it, or a refusal if it is longer than `limit` bytes.
Result<std::string> clean_text(std::string_view text, std::size_t limit);
protocol::Packet add_note(Client& client, Table& table, rules::Side author,
                          protocol::Content content);

}  // namespace ldb::app

// A mail in ldb's own folder from which another of the user's computers can take up a table: some
// of its packets, and a sealed memo of what packets do not say. Members are stored as in
// store/fields.h.
#pragma once

#include <string>
#include <tuple>
#include <vector>

#include "app/table/table.h"

namespace ldb::app {

// The word by which a scan of the folder knows a copy.
inline constexpr std::string_view kMemoWord = "ldbmemo";

// The private facts that are the player's rather than the computer's.
struct TableFacts {
    store::Opponent opponent = store::Opponent::by_mail;
    int side = 0;
    // Of the person, with no address for a table that was declined. A club's table has none of
    // these, since the log says who plays at it.
    std::string alias;
    std::string name;
    std::string address;
    std::string key;
    // The user has trusted that key in place of the one at this table.
    bool is_key_replaced = false;
    std::string my_address;
    std::string title;
    int rolled = 0;
    bool wants_last = false;
    int reminders = 0;
    int reported = 0;
    int guest_told = 0;
    store::Asking guest_asking = store::Asking::usual;
    int abandoned_at = 0;
    int greedy_game = 0;
    bool autoroll = false;
    // Where a director holds the seat called mine for a guest.
    int my_guest_told = 0;
    store::Asking my_guest_asking = store::Asking::usual;

    auto fields() {
        return std::tie(opponent, side, alias, name, address, key, is_key_replaced, my_address,
                        title, rolled, wants_last, reminders, reported, guest_told, guest_asking,
                        abandoned_at, greedy_game, autoroll, my_guest_told, my_guest_asking);
    }
};

struct NamedValue {
    std::string name;
    std::string value;
    auto fields() { return std::tie(name, value); }
};

// A club's letter that has yet to go.
struct CopiedLetter {
    // Without its person, whose id differs from one computer to another.
    store::Letter letter;
    bool is_for_my_seat = false;
    store::Lease lease;
    auto fields() {
        return std::tie(letter.key, letter.sender, letter.kind, letter.details.bytes,
                        letter.packets.bytes, letter.automatic, letter.created, letter.turn,
                        letter.waits_since, is_for_my_seat, lease);
    }
};

struct Memo {
    // Empty in the copy of a club's record.
    std::string table;
    // Random.
    std::string id;
    // The difference is what its writer has changed.
    TableFacts before;
    TableFacts facts;
    std::vector<NamedValue> marks;
    // Each under the key of its letter.
    std::vector<NamedValue> tickets;
    // When the turn at that length of the log began, and when I last moved.
    int length = 0;
    protocol::Time since = 0;
    protocol::Time moved_at = 0;
    bool is_clubs = false;
    protocol::Time time = 0;
    std::vector<CopiedLetter> letters;
    // A SignedRecord, whose id is the memo's.
    std::string record;
    auto fields() {
        return std::tie(table, id, before, facts, marks, tickets, length, since, moved_at, is_clubs,
                        time, letters, record);
    }
};

struct Copy {
    Memo memo;
    std::vector<protocol::Packet> packets;
};

TableFacts facts_of(const Table& table);

// One mail holds one copy, or several of a club's.
std::string text_of(const Client& client, std::vector<Copy> copies);
// Those whose memo my key has sealed, for exactly their packets.
std::vector<Copy> read_copies(const Client& client, std::string_view text);

}  // namespace ldb::app

// A mail in ldb's own folder from which another of the user's computers can take up a table: some
// of its packets, and a sealed memo of what packets do not say. Members are stored as in
// store/fields.h.
#pragma once

#include <optional>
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
    // Of the person, with no address for a table that was declined.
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

    auto fields() {
        return std::tie(opponent, side, alias, name, address, key, is_key_replaced, my_address,
                        title, rolled, wants_last, reminders, reported, guest_told, guest_asking,
                        abandoned_at, greedy_game, autoroll);
    }
};

struct NamedValue {
    std::string name;
    std::string value;
    auto fields() { return std::tie(name, value); }
};

struct Memo {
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
    auto fields() {
        return std::tie(table, id, before, facts, marks, tickets, length, since, moved_at);
    }
};

struct Copy {
    Memo memo;
    std::vector<protocol::Packet> packets;
};

TableFacts facts_of(const Table& table);

std::string text_of(const Client& client, Copy copy);
// Nothing unless my key sealed the memo, for exactly these packets.
std::optional<Copy> read_copy(const Client& client, std::string_view text);

}  // namespace ldb::app

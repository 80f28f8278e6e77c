// What is to be mailed: committed together with its packets, and put into words when it goes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "store/marks.h"
#include "store/sqlite.h"

namespace ldb::store {

// A club's letters are copied to the folder, so that any directing computer can send them. The
// numbers are stored.
enum class Sharing { none = 0, to_be_copied = 1, copied = 2 };

struct Letter {
    std::int64_t id = 0;
    std::string table;
    // When set, the letter goes to this person's address at the time of sending, so that
    // correcting an address frees the mail that is stuck on it.
    std::int64_t person = 0;
    std::string recipient;
    std::string sender;
    // Its purpose, and a field for each packet, as store/fields.h writes them.
    std::string kind;
    Blob details;
    Blob packets;
    bool automatic = false;
    std::int64_t created = 0;
    // How often it has been postponed, whether or not it was tried itself.
    int attempts = 0;
    std::int64_t next_try = 0;
    // Of the last try, if there has been one.
    std::int64_t failed_at = 0;
    std::string failure;
    // It waits for company until then; 0 if it does not.
    std::int64_t held_until = 0;
    // For a letter that two computers may both write, a key that they give it alike, and a random
    // number. Only the letter whose ticket reaches the folder first is sent.
    std::string key;
    std::string ticket;
    // If it gives a player their turn or a notice: the name of that turn, whose clock stands from
    // `waits_since` until the letter has gone.
    std::string turn;
    std::int64_t waits_since = 0;
    // How often it has gone and come back.
    int returns = 0;
    Sharing sharing = Sharing::none;

    static void columns(auto& row, auto each) {
        each("id", row.id);
        each("table_id", row.table);
        each("person", row.person);
        each("recipient", row.recipient);
        each("sender", row.sender);
        each("kind", row.kind);
        each("details", row.details);
        each("packets", row.packets);
        each("automatic", row.automatic);
        each("created", row.created);
        each("attempts", row.attempts);
        each("next_try", row.next_try);
        each("failed_at", row.failed_at);
        each("failure", row.failure);
        each("held_until", row.held_until);
        each("key", row.key);
        each("ticket", row.ticket);
        each("turn", row.turn);
        each("waits_since", row.waits_since);
        each("returns", row.returns);
        each("sharing", row.sharing);
    }
};

// 0 before the first.
std::int64_t last_letter_id(Database& database);
void enqueue(Database& database, Letter letter);
// The oldest first.
std::vector<Letter> outbox(Database& database, std::int64_t after_id = 0);
std::vector<std::string> tables_with_letters(Database& database);
// When the next letter is due; nothing for an empty outbox.
std::optional<std::int64_t> next_try(Database& database);
bool is_in_outbox(Database& database, std::int64_t id);
std::vector<Letter> letters_of(Database& database, const std::string& table);
int count_letters(Database& database, const std::string& table);
void note_failure(Database& database, std::int64_t id, std::int64_t now, const std::string& reason);
void postpone(Database& database, std::int64_t id, std::int64_t next_try);
// Those that are held already keep their time.
void hold_letters(Database& database, std::int64_t person, std::int64_t until);
std::optional<Letter> find_shared_letter(Database& database, const std::string& key);
bool has_shared_letters(Database& database);
void set_ticket(Database& database, std::int64_t id, const std::string& ticket, Sharing sharing);

// Which computer may send a shared letter, and since when.
struct Lease {
    std::string ticket;
    std::int64_t time = 0;
    auto fields() { return std::tie(ticket, time); }
};
Fact<Lease> lease_on(const Letter& letter);
// Set once a shared letter has left any computer's outbox, whether it was sent or dropped.
SharedMark<> letter_done(const std::string& key);
// Both set that mark.
void remove_letter(Database& database, std::int64_t id);
void remove_letters(Database& database, const std::string& table);

}  // namespace ldb::store

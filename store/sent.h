// The letters that have left the outbox. They are kept for a while, so that a bounce can be told
// whose it is, and its letter can go again.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "store/outbox.h"

namespace ldb::store {

struct SentLetter {
    // With the address that it went to, and with no record of its tries.
    Letter letter;
    // The digits of its mail's Message-ID.
    std::string mail;
    std::int64_t sent_at = 0;
    // Why it came back; empty if it has not.
    std::string failure;
    // When one that came back goes again; 0 for not until it is asked for.
    std::int64_t retry_at = 0;
};

void put_sent(Database& database, SentLetter sent);
void remove_sent(Database& database, std::int64_t id);
// Spares those that have come back and hold up a turn.
void remove_sent_before(Database& database, std::int64_t time);

// All three with the oldest first.
std::vector<SentLetter> sent_in_mail(Database& database, const std::string& mail);
std::vector<SentLetter> sent_for_table(Database& database, const std::string& table);
std::vector<SentLetter> returned_letters(Database& database);
// Those that came back for good, of the turns whose names start with `prefix` but for `spared`.
void remove_returned(Database& database, const std::string& prefix, const std::string& spared);

// A turn whose letter has not gone, or has come back.
struct HeldTurn {
    std::int64_t since = 0;
    // It came back, and will not go again by itself.
    bool is_returned = false;
};
std::optional<HeldTurn> held_turn(Database& database, const std::string& turn);
std::vector<std::string> tables_with_held_turns(Database& database);
// When the first letter with that turn left; 0 if that is not known.
std::int64_t first_sent(Database& database, const std::string& turn);

}  // namespace ldb::store

// What a player can do about time: stop a clock, give time, claim a table, or abandon one.
#pragma once

#include "app/table/table.h"
#include "words/game/refusal.h"

namespace ldb::app {

// These are within the caller's transaction, and the caller concludes the table.

// For a seat that is held here, at a table with a clock. Returns the time granted.
Result<protocol::Time, words::Refusal> stop_clock(Client& client, Table& table, rules::Side side,
                                                  protocol::Time duration);
Status extend_time(Client& client, Table& table, protocol::Time seconds);
void send_final_notice(Client& client, Table& table);
// The caller has checked that these are due.
void claim_on_time(Client& client, Table& table);
void abandon_table(Client& client, Table& table);
void withdraw_claim(Client& client, Table& table);

// Refuses a claim while the opponent's answer could be in mail that has not been read.
Status check_all_is_read(const Client& client, const Table& table);

}  // namespace ldb::app

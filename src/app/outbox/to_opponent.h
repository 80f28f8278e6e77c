// The mail that is owed to the other seat of a table.
#pragma once

#include <vector>

#include "app/outbox/queue.h"

namespace ldb::app {

// False, with no mail, unless another ldb holds that seat and the user has approved of the table.
bool post_to_opponent(Client& client, const Table& table, Draft draft);
// The same for the last packet of the log, which is mine.
void post_move(Client& client, const Table& table, Cause cause);

// For a seat that may have missed something. Another ldb gets my last word again, with an `ask` for
// anything that I have missed.
void remind(Client& client, Table& table, Cause cause);

std::vector<protocol::Packet> log_from(const Table& table, int first_seq);
// The log and, in a dispute, the other branch too.
std::vector<protocol::Packet> whole_story(Client& client, const Table& table);

}  // namespace ldb::app

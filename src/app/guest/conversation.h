// What a guest's reply leads to: a move, an answer, or a comment for the opponent.
#pragma once

#include <string>

#include "app/guest/reply.h"
#include "app/table/table.h"

namespace ldb::app {

// It answers a mail of an open table that this game file has no record of, nor of its turn.
bool shows_lost_turn(const Client& client, const Table& table, rules::Side side,
                     const GuestReply& reply);
bool answers_present_turn(const Client& client, const Table& table, rules::Side side,
                          const GuestReply& reply);

// For a reply from whoever plays that seat. Within the caller's transaction.
Effect take_guest_reply(Client& client, Table& table, rules::Side side, const GuestReply& reply);

// From now on, by a command of its own or by a clause after another.
std::optional<store::Asking> asking_wished(const GuestWords& words);

}  // namespace ldb::app

// What a guest's reply leads to: a move, an answer, or a word to the host.
#pragma once

#include <string>

#include "app/guest/reply.h"
#include "app/table/table.h"

namespace ldb::app {

// Answers to replies that made no move: in an hour, and in one turn.
inline constexpr int kMostGuestAnswersAnHour = 10;
inline constexpr int kMostGuestAnswersATurn = 20;

// Within the caller's transaction.
// Returns whether it was new.
bool take_guest_reply(Client& client, const std::string& id, const GuestReply& reply);
// Whether it answers a mail that this game file has no record of.
bool is_from_unknown_turn(const Client& client, const GuestReply& reply);

}  // namespace ldb::app

// A guest plays by replying to ordinary mail. They are a local seat, whose commands come by post.
#pragma once

#include <string>

#include "app/guest_reply.h"
#include "app/table.h"

namespace ldb::app {

// Answers to replies that made no move: in an hour, and in one turn.
inline constexpr int kMostGuestAnswersAnHour = 10;
inline constexpr int kMostGuestAnswersATurn = 20;

// Within the caller's transaction.
void take_guest_reply(Client& client, const GuestReply& reply);

bool has_guest_stopped(const Client& client, const Table& table);

// Mails the guest if there is a new decision for them, or the table has ended.
void tell_guest(Client& client, Table& table);
void remind_guest(Client& client, Table& table);
// A word from the host. False, with no mail, if the guest has not accepted or has said stop.
bool write_to_guest(Client& client, Table& table, const std::string& text);

}  // namespace ldb::app

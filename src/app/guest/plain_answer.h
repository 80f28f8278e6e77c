// A reply in words to an invitation that was meant for another ldb.
#pragma once

#include "app/guest/reply.h"

namespace ldb::app {

// If it accepts, tells the user and lets them seat the invitee as a guest.
Effect take_plain_answer(Client& client, Table& table, const GuestReply& reply);
// Mail that may be automatic needs the very word.
Answer answer_in(const GuestReply& reply);

}  // namespace ldb::app

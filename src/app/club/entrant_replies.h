// What an entrant's reply in words asks of the event, whichever of its mails it answers.
#pragma once

#include "app/club/event.h"
#include "app/guest/reply.h"

namespace ldb::app {

Effect take_entrant_reply(Client& client, StoredEvent& event, int number, const GuestReply& reply);
// Returns whether it says that they are away.
bool note_holiday_in(Client& client, const StoredEvent& event, int number, const GuestReply& reply);
// Whether a reply to a mail about a game is for the event instead.
bool is_for_director(const GuestReply& reply);

}  // namespace ldb::app

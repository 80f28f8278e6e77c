// What an entrant's reply in words asks of the event, whichever of its mails it answers.
#pragma once

#include <optional>

#include "app/club/event.h"
#include "app/guest/reply.h"

namespace ldb::app {

// Nothing unless that table is an event's.
std::optional<Effect> take_event_reply(Client& client, Table& table, rules::Side side,
                                       const GuestReply& reply);

}  // namespace ldb::app

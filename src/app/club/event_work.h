// Keeps events going: the one way in for mail, for changed tables and for the time.
#pragma once

#include <optional>
#include <vector>

#include "app/club/refereeing.h"
#include "app/guest/reply.h"

namespace ldb::app {

// Takes out of `packets` the bulletins, and the reports to a director. Within the caller's
// transaction.
void take_event_packets(Client& client, std::vector<protocol::Packet>& packets);
// Nothing unless the reply at that table is for an event. Else whether it was new.
std::optional<bool> take_event_reply(Client& client, const Table& table, const GuestReply& reply);

// Does all that follows from the tables that have changed and, once the mail has been read, from
// the time.
void run_events(Client& client, Mailbox mailbox);

}  // namespace ldb::app

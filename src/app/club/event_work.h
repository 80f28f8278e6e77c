// Keeps events going: the one way in for mail, for changed tables and for the time.
#pragma once

#include <optional>
#include <vector>

#include "app/club/refereeing.h"
#include "app/guest/reply.h"

namespace ldb::app {

// Takes out of `packets` the bulletins, and the reports to a director. Within the caller's
// transaction.
void take_event_packets(Client& client, std::vector<protocol::Packet>& packets,
                        const Postmarks& postmarks);
// Nothing unless that table is an event's.
std::optional<Effect> take_event_reply(Client& client, Table& table, rules::Side side,
                                       const GuestReply& reply);

// Does all that follows from the tables that have changed and, once the mail has been read, from
// the time.
void run_events(Client& client, Mailbox mailbox);

}  // namespace ldb::app

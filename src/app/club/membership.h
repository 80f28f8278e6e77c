// What a member's ldb owes to the director of an event, and repeats until it is answered.
#pragma once

#include "app/club/event.h"

namespace ldb::app {

// For an entry that the user has accepted. Returns the event, if it is new here.
std::optional<StoredEvent> join_event(Client& client, const Table& entry);

void send_request(Client& client, StoredEvent& event, const protocol::Request& request);
// Sends again what the director has not answered.
void remind_director(Client& client, StoredEvent& event);
// Once, in an event that was entered with an earlier version of the packets.
void announce_upgrade(Client& client, const StoredEvent& event);
void return_bulletins(Client& client, const StoredEvent& event);

enum class Reporting { if_news, if_unanswered };
// Mails the table's log when it has begun, has finished a game, is slow or has stalled, or when the
// director has asked.
void report_table(Client& client, const StoredEvent& event, PairingRow& pairing,
                  Reporting reporting);

}  // namespace ldb::app

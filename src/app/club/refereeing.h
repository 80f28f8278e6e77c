// The director's care of one pairing: its start, its clock and its result.
#pragma once

#include "app/club/evidence.h"

namespace ldb::app {

// No clock may be judged while a move could be waiting in the mailbox.
enum class Mailbox { read, unread };

// Does what is due, and sets when to look again.
void referee(Client& client, StoredEvent& event, PairingRow& pairing, Mailbox mailbox);

// Records the result, tells the players, and advances the event.
void decide(Client& client, StoredEvent& event, PairingRow& pairing, const PairingResult& result);
void give_time(Client& client, StoredEvent& event, PairingRow& pairing, protocol::Time seconds);

}  // namespace ldb::app

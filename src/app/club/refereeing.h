// The director's care of one pairing: its table, its clock and its result.
#pragma once

#include "app/club/minutes.h"

namespace ldb::app {

// No clock may be judged while a move could be waiting in the mailbox.
enum class Mailbox { read, unread };

// Does what is due. Returns when to look again, or 0 for never.
protocol::Time referee(Client& client, Minutes& minutes, const StoredEvent& event,
                       PairingRow& pairing, Mailbox mailbox);

void give_time(Client& client, club::Draft& draft, const StoredEvent& event,
               const PairingRow& pairing, protocol::Time seconds);

}  // namespace ldb::app

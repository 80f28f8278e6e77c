// How the table of a pairing begins. Entering the event was consent to it.
#pragma once

#include <optional>

#include "app/club/event.h"

namespace ldb::app {

// The same packet whenever and wherever it is made, so that a restored game file or a second
// computer does not begin a second table. Nothing unless this ldb is to make it, and can.
std::optional<protocol::Packet> invitation_for(Client& client, const StoredEvent& event,
                                               const club::PairingLine& pairing,
                                               const EntrantRow& inviter,
                                               const EntrantRow& invitee);

// Makes and sends the invitation, if the inviter's seat is held here and it has not been made. Two
// seats that are both held here begin at once.
void open_event_table(Client& client, const StoredEvent& event, PairingRow& pairing);

// Whether it is the invitation that the director asked for.
bool fits_pairing(Client& client, const StoredEvent& event, const PairingRow& pairing,
                  const protocol::Packet& invite);
// Returns the table, not yet accepted or concluded, if it is for a pairing of mine that has none.
std::optional<Table> receive_event_invitation(Client& client, const protocol::Packet& invite);

// The pairing's table, if it is played here.
std::optional<Table> table_of_pairing(Client& client, const PairingRow& pairing);

}  // namespace ldb::app

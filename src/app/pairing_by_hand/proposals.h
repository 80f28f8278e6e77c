// Tables that a director proposes to two other players.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "app/table/table.h"

namespace ldb::app {

// Asks `inviter` to start a table with `invitee`. Each is an alias or an address.
Status propose_table(Client& client, const std::string& inviter, const std::string& invitee,
                     const protocol::Terms& terms, const std::string& say = {});
// Returns the table that the proposal asks for, which is pending, unsent and not yet concluded.
// Its cover, if it has one, is among the packets that `came_with` it.
std::optional<Table> receive_proposal(Client& client, const protocol::Packet& proposal,
                                      std::span<const protocol::Packet> came_with);
// Records and tells what became of a proposal of mine. Word from anyone who has not seen its cover
// is passed over.
void receive_fate(Client& client, const protocol::Packet& packet);
// Keeps a proposal from making a second table.
bool note_proposal_seen(Client& client, const protocol::Id& proposal);

// For an invitation of mine that was made before, or elsewhere: removes the second table that the
// same proposal may have made here.
void settle_proposal(Client& client, const protocol::Packet& invite);

}  // namespace ldb::app

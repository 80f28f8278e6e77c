// Tables that a director proposes to two other players.
#pragma once

#include <optional>
#include <string>

#include "app/table/table.h"

namespace ldb::app {

// Asks `inviter` to start a table with `invitee`. Each is an alias or an address.
Status propose_table(Client& client, const std::string& inviter, const std::string& invitee,
                     const protocol::Terms& terms);
// Returns the table that the proposal asks for, which is pending, unsent and not yet concluded.
std::optional<Table> receive_proposal(Client& client, const protocol::Packet& proposal);
// Keeps a proposal from making a second table.
bool claim_proposal(Client& client, const protocol::Id& proposal);

// For an invitation of mine that was made before, or elsewhere: removes the second table that the
// same proposal may have made here.
void settle_proposal(Client& client, const protocol::Packet& invite);

}  // namespace ldb::app

// Tournament directors, who propose tables to others and are told the results.
#pragma once

#include <optional>
#include <string>

#include "app/table.h"

namespace ldb::app {

// Asks `inviter` to start a table with `invitee`. Each is an alias or an address.
Status propose_table(Client& client, const std::string& inviter, const std::string& invitee,
                     const protocol::Terms& terms);
// Returns the table that the proposal asks for, which is pending, unsent and not yet concluded.
std::optional<Table> receive_proposal(Client& client, const protocol::Packet& proposal);
// Keeps a proposal from making a second table.
bool claim_proposal(Client& client, const protocol::Id& proposal);

// One `result` for each finished game that has had none, if the terms name an address.
void send_reports(Client& client, Table& table);
// Shows a result, and whether it agrees with the other player's.
void receive_report(Client& client, const protocol::Packet& packet);

}  // namespace ldb::app

// The mail that is owed to a table's director, and to the address that its terms name.
#pragma once

#include "app/table/table.h"

namespace ldb::app {

// One `result` for each finished game that has had none, if the terms name an address.
void send_reports(Client& client, Table& table);

// Tells the director who proposed the table what has become of it, once. Nothing goes unless the
// user, or their `director` setting, has answered the proposal.
void send_fate(Client& client, const Table& table);

// A note that names another packet in place of a head. It has no time, and so is the same packet
// whenever it is made.
protocol::Packet sign_about(const Client& client, const protocol::Packet& subject,
                            protocol::Content content);

// At a member's: the seat opposite is held by the event's director, who so has every packet.
bool plays_at_directors(const Client& client, const Table& table);

}  // namespace ldb::app

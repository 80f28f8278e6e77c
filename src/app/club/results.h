// The results that players report to a director.
#pragma once

#include "app/table/client.h"

namespace ldb::app {

// Tells the user of a result, and whether it agrees with the other player's.
void receive_report(Client& client, const protocol::Packet& packet);

}  // namespace ldb::app

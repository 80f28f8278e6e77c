// Rebuilds lost tables from the signed packets that an opponent holds.
#pragma once

#include <string>
#include <vector>

#include "app/table/client.h"

namespace ldb::app {

// The packets of all my tables with this person, as text that can be mailed.
Result<std::string> dump_tables(Client& client, const std::string& alias);

// Restores every table that my key has played at, from these packets and from the mail that has
// come for unknown tables, and returns those that changed. Within the caller's transaction, so
// that it can be tried, shown and rolled back.
Result<std::vector<std::string>> reconstruct(Client& client,
                                             const std::vector<protocol::Packet>& packets);

}  // namespace ldb::app

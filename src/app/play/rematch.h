// Another table with someone, on the footing of the last one.
#pragma once

#include <string>

#include "app/table/table.h"

namespace ldb::app {

// The table was played to its end, and the opponent has not asked for the mail to stop.
bool may_play_again(const Client& client, const Table& table);
// Starts a table with the same opponent and rules, and returns its id.
Result<std::string> play_again(Client& client, const std::string& id, const std::string& say);

// Someone who has never played from an ldb of their own would only be puzzled by a packet.
bool has_only_been_guest(Client& client, const std::string& alias);

}  // namespace ldb::app

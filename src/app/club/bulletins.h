// Takes in a director's bulletins: a member's news, or the director's own come back to a game file
// that has been restored from a backup.
#pragma once

#include <vector>

#include "app/club/event.h"

namespace ldb::app {

// Takes them out of `packets`. Those of an event that is not here are kept for it.
void take_bulletins(Client& client, std::vector<protocol::Packet>& packets);
// For an event that has just been joined.
void take_early_bulletins(Client& client, StoredEvent& event);

}  // namespace ldb::app

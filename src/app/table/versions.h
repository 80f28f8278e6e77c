// Which version of the packets each opponent's ldb reads.
#pragma once

#include "app/table/client.h"

namespace ldb::app {

// Never lowered, since an older ldb cannot open the game file of a newer.
void note_version_read(Client& client, const protocol::Key& key, int version);

// Refuses terms that this player's ldb is known not to read. `key` may be empty.
Status check_can_read(Client& client, const protocol::Key& key, const std::string& who,
                      const protocol::Terms& terms);

}  // namespace ldb::app

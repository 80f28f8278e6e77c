// What is kept so that a move costs the same however long a table has run: a checkpoint of its log,
// and waypoints of its dice chains. Both are sealed, so the game file still holds no secret, and
// one that is damaged or missing is only worked out again.
#pragma once

#include <optional>
#include <string>

#include "protocol/log.h"
#include "store/sqlite.h"

namespace ldb::app {

// `accepted` is the state after the table's second packet.
std::optional<protocol::Checkpoint> find_checkpoint(store::Database& database,
                                                    const protocol::Seed& seed,
                                                    const protocol::State& accepted);
void keep_checkpoint(store::Database& database, const protocol::Seed& seed,
                     const protocol::Log& log);

std::optional<protocol::Chain> find_chain(store::Database& database,
                                          const protocol::Identity& owner,
                                          const protocol::Nonce& nonce, int length);
void keep_chain(store::Database& database, const protocol::Identity& owner,
                const protocol::Nonce& nonce, const protocol::Chain& chain);

// For a table that has closed.
void drop_shortcuts(store::Database& database, const protocol::State& state);

}  // namespace ldb::app

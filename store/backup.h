// The earlier copy of the game file.
#pragma once

#include <cstdint>
#include <string>

#include "base/result.h"
#include "store/sqlite.h"

namespace ldb::store {

// Renews the copy if it is missing or a day old. Throws Damaged rather than copy a damaged
// database. A file there that is not a copy of this database is renamed, never overwritten: it may
// be all that is left of a game file that was lost.
Status back_up_if_due(Database& database, const std::string& path, std::int64_t now);

}  // namespace ldb::store

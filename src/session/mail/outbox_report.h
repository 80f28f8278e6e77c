// What waits to be sent, and why, in words.
#pragma once

#include <string>
#include <vector>

#include "store/sqlite.h"

namespace ldb::session {

// An entry for each letter, and what the user can do. Safe to print.
std::string describe_outbox(store::Database& database);

// What was holding up mail, in or out, when it was last tried.
std::vector<std::string> describe_troubles(store::Database& database);

}  // namespace ldb::session

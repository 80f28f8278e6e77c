// What waits to be sent, and why, in words.
#pragma once

#include <string>

#include "store/sqlite.h"

namespace ldb::session {

// An entry for each letter, and what the user can do. Safe to print.
std::string describe_outbox(store::Database& database);

}  // namespace ldb::session

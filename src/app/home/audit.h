// The running transcript of all play.
#pragma once

#include <string>

#include "app/table/client.h"

namespace ldb::app {

// Appends what the audit file lacks of this table, from its first move if it has none of it.
Status write_audit(Client& client, const std::string& id);

}  // namespace ldb::app

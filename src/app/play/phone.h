// The user's own turns, mailed to be played by reply.
#pragma once

#include "app/table/client.h"

namespace ldb::app {

// Mails each decision that waits, and the end of each table that was played so, once. Does nothing
// without the setting.
void tell_phone(Client& client);

}  // namespace ldb::app

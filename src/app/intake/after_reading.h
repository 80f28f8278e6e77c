// What waits for the mail to have been read: greedy plays, clocks, reminders and events.
#pragma once

#include "app/table/client.h"

namespace ldb::app {

enum class Opened { every_mailbox, not_all };

void follow_reading(Client& client, protocol::Time began, Opened opened);

}  // namespace ldb::app

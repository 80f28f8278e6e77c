// What follows from time passing.
#pragma once

#include "app/table/client.h"

namespace ldb::app {

// Resends for the tables that have waited too long, and for mail that has come back, and lets
// invitations expire.
void run_timers(Client& client);

// Brings the timers of waiting tables forward, if the timeout setting has changed.
void follow_timeout(Client& client);

// Drops the facts, marks and counts that can matter no more. Within the caller's transaction.
void prune(Client& client);

}  // namespace ldb::app

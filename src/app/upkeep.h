// What follows any change to a table, and what follows from time passing.
#pragma once

#include "app/table.h"

namespace ldb::app {

// Whether the user sees the table as the change leaves it.
enum class Witness { user, nobody };

// Makes the moves that need no person, sends what is owed, sets the timer and stores the table.
// Call it last, within the transaction that made the change.
void conclude(Client& client, Table& table, Witness witness);

// Resends for the tables that have waited too long, and lets invitations expire.
void run_timers(Client& client);

// Brings the timers of waiting tables forward, if the timeout setting has changed.
void follow_timeout(Client& client);

// Concludes tables again, after a change of key or of who plays them.
enum class Scope { all, waiting_for_me };
void review_tables(Client& client, Scope scope);

}  // namespace ldb::app

// What follows any change to a table.
#pragma once

#include "app/table/table.h"

namespace ldb::app {

// Whether the user sees the table as the change leaves it.
enum class SeenBy { user, nobody };

// Makes the moves that need no decision, sends what is owed, sets the timer and stores the table.
// Call it last, within the transaction that made the change.
void conclude(Client& client, Table& table, SeenBy seen_by);

// After a change of key.
void conclude_all(Client& client);

}  // namespace ldb::app

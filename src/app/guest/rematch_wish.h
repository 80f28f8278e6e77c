// A guest asks to play again.
#pragma once

#include "app/table/table.h"

namespace ldb::app {

// The table is over, is the user's own, and has not been asked about before.
bool may_ask_for_rematch(const Client& client, const Table& table, rules::Side side);

// Invites them again if the settings would accept such a table from someone known, and else leaves
// it to the user. Either way both are told.
void ask_for_rematch(Client& client, const Table& table, rules::Side side);

}  // namespace ldb::app

// The moves that no person has to make: the protocol's own, forced ones, and the computer's.
#pragma once

#include "app/table.h"

namespace ldb::app {

// Goes on until the table waits for a person or for mail.
void play_automatically(Client& client, Table& table);

}  // namespace ldb::app

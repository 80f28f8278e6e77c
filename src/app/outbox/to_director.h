// The mail that is owed to the address that a table's terms name.
#pragma once

#include "app/table/table.h"

namespace ldb::app {

// One `result` for each finished game that has had none, if the terms name an address.
void send_reports(Client& client, Table& table);

}  // namespace ldb::app

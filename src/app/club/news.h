// What follows at the director's once records count: tables, mail and notices.
#pragma once

#include "app/club/records.h"

namespace ldb::app {

// After the copies that came with them have been taken up. Only the last record's mail is written,
// since a computer copies its letters to the folder before it writes another record.
void follow_records(Client& client, const Counted& counted);

}  // namespace ldb::app

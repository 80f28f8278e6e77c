// What a guest's mail says first.
#pragma once

#include <string>

#include "app/table/table.h"
#include "protocol/terms.h"

namespace ldb::words {

// Who has won what since the log had that length, as "You won the match, 5-3". Empty if nobody has.
std::string latest_win(const app::Table& table, int first_seq, rules::Side reader);

// For an invitation. Empty with no clock.
std::string about_clock(const protocol::TimeControl& clock);

}  // namespace ldb::words

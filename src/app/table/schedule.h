// When a table next needs attention even if no mail comes.
#pragma once

#include "app/table/turn.h"
#include "protocol/lateness.h"
#include "store/marks.h"

namespace ldb::app {

bool is_owed_reminder(const Client& client, const Table& table, const Turn& turn);
protocol::Time wait_before_reminder(const Client& client, const store::TableRow& row);
// Sets the row's `wake_at`.
void set_timer(const Client& client, Table& table, const Turn& turn);

// About the opponent's turn at a table whose clock runs.
protocol::NextStep next_step(const Client& client, const Table& table);

inline constexpr protocol::Time kTimeOfWarning = kDay;
// Set once the user has been warned of the present deadline.
store::PassingMark<> warning_mark(const Table& table);

}  // namespace ldb::app

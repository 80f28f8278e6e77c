// The director's note of who is away, so that no table begins without them.
#pragma once

#include "app/club/event.h"

namespace ldb::app {

// As far as the allowance goes, which is as at a table. A time that is past ends the holiday. `id`
// is that of the mail which says so.
void note_holiday(Client& client, const StoredEvent& event, int number, protocol::Time until,
                  const std::string& id);
// Past if they are not away, and 0 if they never have been.
protocol::Time end_of_holiday(Client& client, const StoredEvent& event, int number);

}  // namespace ldb::app

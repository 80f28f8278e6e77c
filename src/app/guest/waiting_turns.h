// What a guest has asked for with `board`: each turn that waits for them, at any table here.
#pragma once

#include <string>
#include <vector>

#include "app/table/table.h"

namespace ldb::app {

struct SeatAtTable {
    Table table;
    rules::Side side = rules::Side::first;
};

// The seats whose mail goes to that address, entries to events included. None has said stop.
std::vector<SeatAtTable> seats_mailed_at(Client& client, const std::string& address);

// Counts one of the mails that a guest may draw at that table, so that an automatic reply that we
// fail to recognize cannot keep us talking.
bool may_answer_guest(Client& client, const Table& table);

// Returns whether any waits, even if its table's answers are used up. `prompt` is as for
// `post_to_guest`.
bool send_waiting_turns(Client& client, const std::vector<SeatAtTable>& seats,
                        const std::string& prompt);

}  // namespace ldb::app

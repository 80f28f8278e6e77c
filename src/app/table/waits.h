// The time in which a turn could not be played, since its mail had not come through. It is
// nobody's.
#pragma once

#include <string>
#include <vector>

#include "app/table/client.h"
#include "protocol/lateness.h"
#include "protocol/pauses.h"

namespace ldb::app {

// A shorter wait is not worth a record, which the folder would have to get too.
inline constexpr protocol::Time kShortestWait = 600;

// `clock` is the id of an event's pairing, or else of the table. All before the acceptance is one.
std::string name_of_turn(const std::string& clock, int length);

// `table` is the one whose copies take the record to the user's other computers.
void note_wait(Client& client, const std::string& table, const std::string& turn,
               protocol::Pause wait);
// One that still lasts ends now.
std::vector<protocol::Pause> waits_in(const Client& client, const std::string& turn);
protocol::Delivery delivery_of(const Client& client, const std::string& turn);

}  // namespace ldb::app

// What an event's pairing means for its table.
#pragma once

#include "protocol/clock.h"
#include "store/events.h"

namespace ldb::app {

// The number of the entrant who has that side.
int entrant_at(const club::PairingLine& pairing, rules::Side side);
protocol::Directions directions_in(const club::PairingLine& pairing);

}  // namespace ldb::app

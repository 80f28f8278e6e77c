// How an event's open tables stand, as far as this ldb can tell.
#pragma once

#include <vector>

#include "app/club/event.h"
#include "club/event_view.h"

namespace ldb::app {

// Gives the view their scores, and who is waited for. `rows` are in the order of its pairings.
void add_open_tables(Client& client, const StoredEvent& event, const std::vector<PairingRow>& rows,
                     club::EventView& view);

}  // namespace ldb::app

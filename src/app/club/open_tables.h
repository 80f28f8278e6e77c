// How an event's open tables stand, as far as this ldb can tell.
#pragma once

#include <string>
#include <vector>

#include "app/club/event.h"
#include "club/event_view.h"
#include "record/match.h"

namespace ldb::app {

// Gives the view their scores, and who is waited for. `rows` are in the order of its pairings.
void add_open_tables(Client& client, const StoredEvent& event, const std::vector<PairingRow>& rows,
                     club::EventView& view);

struct SeenMatch {
    // It has a game.
    record::Match match;
    bool is_over = false;
};
// The moves of the table that a view lists under that id.
Result<SeenMatch> match_at(Client& client, const std::string& event, const std::string& id);

}  // namespace ldb::app

// Keeps the game file's cache of an event equal to the fold of the lines that have come.
#pragma once

#include <vector>

#include "app/club/event.h"

namespace ldb::app {

template <class Row>
struct Changed {
    // With a blank line, if it is new.
    Row before;
    Row after;
};

struct Folded {
    std::vector<Changed<EntrantRow>> entrants;
    std::vector<Changed<PairingRow>> pairings;
    bool has_event_changed = false;

    [[nodiscard]] bool is_empty() const {
        return entrants.empty() && pairings.empty() && !has_event_changed;
    }
};

Folded fold(Client& client, StoredEvent& event, const club::Chapter& chapter);

// Later than any before it, even in a game file that has been restored since.
store::Stamp next_stamp(Client& client, const std::string& event);

}  // namespace ldb::app

// What follows at the director's from a start or a result: pairings, ratings and standings.
#pragma once

#include "app/club/event.h"

namespace ldb::app {

// A ladder has no rounds, so its standings go out this long after they have changed.
inline constexpr protocol::Time kLadderStandingsWait = 7 * kDay;

// Makes the pairings that are due, and mails the standings after each round.
void advance_event(Client& client, StoredEvent& event);
void add_pairing(Client& client, StoredEvent& event, const club::Pairing& made);
// Brings the entrants' ratings up to the results.
void rerate(Client& client, StoredEvent& event);

}  // namespace ldb::app

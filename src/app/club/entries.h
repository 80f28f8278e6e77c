// The director's dealings with entrants. Each has a table of their own for it, their entry, whose
// invitation only they have been sent.
#pragma once

#include <string>

#include "app/club/minutes.h"

namespace ldb::app {

// Signs the invitation of a new entry for that entrant, and encloses it. The caller puts the line.
void draw_up_entry(Client& client, Minutes& minutes, const StoredEvent& event,
                   club::EntrantLine& entrant, const std::string& say);
// For one who has accepted in words, even after declining or after the invitation has expired.
void enter_as_guest(Client& client, Minutes& minutes, const StoredEvent& event,
                    club::EntrantLine entrant);
// For the ldb that has accepted at that entry.
void enter_with_ldb(Minutes& minutes, const StoredEvent& event, club::EntrantLine entrant,
                    const Table& entry);

// Acts on what has come at an entry: the answer, and the entrant's wishes. Returns whether any of
// that waits for a record.
bool follow_entry(Client& client, Minutes& minutes, const StoredEvent& event, Table& entry);
// Takes out of `packets` an ldb's acceptance for someone who plays as a guest, and tells it so.
void answer_guests_ldbs(Client& client, std::vector<protocol::Packet>& packets);

// These two are for all of that guest's tables in the event, open or to come.
void set_asking_in_event(Client& client, const StoredEvent& event, int number,
                         store::Asking asking);
// They are then withdrawn, in silence.
void stop_mail_in_event(Client& client, const StoredEvent& event, int number);

}  // namespace ldb::app

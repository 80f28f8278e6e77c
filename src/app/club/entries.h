// The director's dealings with entrants. Each has a table of their own for it, their entry, whose
// invitation only they have been sent.
#pragma once

#include <string>

#include "app/club/event.h"

namespace ldb::app {

// Makes the entrant and mails the invitation. The director's own address is in at once.
Status invite_entrant(Client& client, StoredEvent& event, const std::string& name,
                      const std::string& who, const std::string& say);
// For one who has not answered. An invitation that has expired is replaced.
Status invite_again(Client& client, const StoredEvent& event, EntrantRow& entrant);
// Lets someone who accepts, or has accepted, after the start play all the same.
void admit_late(Client& client, StoredEvent& event, int number);

// Acts on what has come at an entry: the answer, and a member's requests.
void follow_entry(Client& client, StoredEvent& event, Table& entry);
void grant(Client& client, StoredEvent& event, int number, const protocol::Request& request);
// The director's word that the ldb which has accepted from another address is the entrant's.
Status admit_other_address(Client& client, StoredEvent& event, EntrantRow entrant);
// For one who has accepted in words, even after declining or after the invitation has expired.
void enter_as_guest(Client& client, StoredEvent& event, EntrantRow entrant, store::Asking asking);
// For all of that guest's tables in the event, open or to come.
void set_asking_in_event(Client& client, const StoredEvent& event, int number,
                         store::Asking asking);

enum class Farewell { told, silent };
// Their open tables, and all that are to come, go to their opponents.
void withdraw_entrant(Client& client, StoredEvent& event, int number, Farewell farewell);

}  // namespace ldb::app

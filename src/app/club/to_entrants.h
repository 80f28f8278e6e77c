// The mail that a director owes to entrants: bulletins for an ldb, and words for a guest.
#pragma once

#include <string>
#include <vector>

#include "app/club/event.h"
#include "app/outbox/purpose.h"

namespace ldb::app {

// Counts one of the mails that an entrant may draw by asking.
bool may_answer(Client& client, const EntrantRow& entrant);

void post_invitation(Client& client, const Table& entry);

// To the entrant with that number. An ldb gets all that has changed since it was last told.
void post_news(Client& client, StoredEvent& event, int number, EventOccasion occasion,
               const std::string& text = "");
// The same for someone who has written in words, whether or not they play.
void post_in_words(Client& client, const StoredEvent& event, const EntrantRow& to,
                   EventOccasion occasion, const std::string& text);
// The same for a member who may have missed some.
void post_everything(Client& client, StoredEvent& event, int number);
// For a director whose game file has been restored.
void ask_for_bulletins(Client& client, StoredEvent& event, int number, EventOccasion occasion);
// To everyone who plays, or before the start has accepted. Returns to how many.
int post_to_all(Client& client, StoredEvent& event, EventOccasion occasion,
                const std::string& text = "");

// Signs the pairing as it stands, and stores that as its proof.
void sign_pairing(Client& client, StoredEvent& event, PairingRow& pairing, EventOccasion occasion);
// That proof, with `evidence` from its table, if the entrant has an ldb. The clock of
// `turn`, if one is named, stands until it has gone.
void post_pairing(Client& client, StoredEvent& event, const PairingRow& pairing, int number,
                  EventOccasion occasion, std::vector<protocol::Packet> evidence,
                  const std::string& turn);

}  // namespace ldb::app

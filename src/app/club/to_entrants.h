// The mail that a director owes to entrants: bulletins for an ldb, and words for a guest.
#pragma once

#include <string>
#include <vector>

#include "app/club/event.h"
#include "app/outbox/purpose.h"

namespace ldb::app {

// What a letter is to say.
struct Errand {
    EventOccasion occasion = EventOccasion::standings;
    // What has caused it. Two computers that give the same send one mail between them.
    std::string prompt;
    // As in purpose::OfEvent.
    std::string text;
    club::Obstacle obstacle = club::Obstacle::none;
};

// Counts one of the mails that an entrant may draw by asking.
bool may_answer(Client& client, const EntrantRow& entrant);

void post_invitation(Client& client, const EntrantRow& to, const std::string& prompt);
// To the entrant with that number. An ldb gets all that has changed since it was last told.
void post_news(Client& client, const StoredEvent& event, int number, const Errand& errand);
// The same for someone who has written in words, whether or not they play.
void post_in_words(Client& client, const EntrantRow& to, const Errand& errand);
// The same for a member who may have missed some.
void post_everything(Client& client, const StoredEvent& event, int number,
                     const std::string& prompt);
// The same for the ldb, whose key is given, of someone who plays as a guest.
void post_to_guests_ldb(Client& client, const StoredEvent& event, EntrantRow guest);
// For a director whose game file has been restored, or who must know whether they have upgraded.
void ask_for_bulletins(Client& client, const StoredEvent& event, int number, const Errand& errand);
// To everyone who plays, or before the start has accepted. Returns to how many.
int post_to_all(Client& client, const StoredEvent& event, const Errand& errand);

// Signs the pairing as it stands, and stores that as its proof.
void sign_pairing(Client& client, const StoredEvent& event, PairingRow& pairing,
                  EventOccasion occasion);

// The player whose time must not run before a letter has reached them.
struct Summons {
    int number = 0;
    std::string turn;
};
// A new proof, with `evidence` from its table, to each player who has an ldb.
void tell_players(Client& client, const StoredEvent& event, PairingRow& pairing,
                  const Errand& errand, const std::vector<protocol::Packet>& evidence = {},
                  const Summons& summons = {});

}  // namespace ldb::app

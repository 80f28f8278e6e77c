// The director's dealings with entrants. Each has a table of their own for it, their entry, whose
// invitation only they have seen: so nobody else can answer for them.
#pragma once

#include <string>

#include "app/club/event.h"
#include "app/guest/reply.h"

namespace ldb::app {

// Makes the entrant and mails the invitation. The director's own address is in at once.
Status invite_entrant(Client& client, Event& event, const std::string& name, const std::string& who,
                      const std::string& say);
// For one who has not answered. An invitation that has expired is replaced.
Status invite_again(Client& client, const Event& event, EntrantRow& entrant);
// Lets someone who accepts, or has accepted, after the start play all the same.
void admit_late(Client& client, Event& event, int number);

// Acts on what has come at an entry: the answer, and a member's requests.
void follow_entry(Client& client, Event& event, Table& entry);
// A reply in words, to any mail that the entrant has had. Returns whether it was new.
bool take_entrant_reply(Client& client, Event& event, int number, const GuestReply& reply);
// Returns whether it says that they are away.
bool note_holiday_in(Client& client, const Event& event, int number, const GuestReply& reply);
// Whether a reply to a mail about a game is for the event instead.
bool is_for_director(const GuestReply& reply);

enum class Farewell { told, silent };
// Their open tables, and all that are to come, go to their opponents.
void withdraw_entrant(Client& client, Event& event, int number, Farewell farewell);
Status make_challenge(Client& client, Event& event, int challenger, const std::string& who);

}  // namespace ldb::app

// A move that is found after its player has lost on time, but was in the mailbox before the notice
// ended. Only the mailbox's own time counts, and never the sender's.
#pragma once

#include "app/club/event.h"
#include "app/guest/reply.h"

namespace ldb::app {

// Keeps the end of the notice on which a pairing is lost.
void note_ruling(Client& client, const PairingRow& pairing, protocol::Time notice_ended);

// For the move that was awaited. If it came in time, the ruling is put on the agenda to be undone.
// A guest's reply is kept for then.
bool review_ruling(Client& client, const PairingRow& pairing, const Postmark& postmark,
                   const GuestReply* reply = nullptr);
bool was_answered_in_time(Client& client, const PairingRow& pairing);
// Once the table goes on: makes the guest's move that was kept, if there is one.
void take_late_answer(Client& client, Table& table);

}  // namespace ldb::app

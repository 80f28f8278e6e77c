// What follows from a clock running: the warning, the final notice and the ruling.
#pragma once

#include "app/table/table.h"
#include "protocol/lateness.h"

namespace ldb::app {

// Sends the notices and gives the warnings that are due. Only after the mail has been read, or the
// move that they are about may be waiting there.
void run_clocks(Client& client);

// Says so once a day, if the step that is due about the turn of that name waits for unread mail.
void tell_of_hindrance(Client& client, const std::string& turn, protocol::NextStep step,
                       notice::NoRuling notice);

// Starts the clock, or the period of the notice, that waited for the letter. Within the caller's
// transaction, once the letter is out of the outbox.
void note_letter_sent(Client& client, const store::Letter& letter);
// After a change in whether it holds up a turn.
void reconsider(Client& client, const store::Letter& letter);

}  // namespace ldb::app

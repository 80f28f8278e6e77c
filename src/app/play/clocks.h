// What follows from a clock running: the warning, the final notice and the verdict.
#pragma once

#include "app/table/table.h"

namespace ldb::app {

// Sends the notices and gives the warnings that are due. Only after the mail has been read, or the
// move that they are about may be waiting there.
void run_clocks(Client& client);

// When the mailboxes were last known to hold nothing new. No packet that comes later was there
// then, whatever time it states.
void note_mail_read(Client& client, protocol::Time time);
// From when a packet or a guest's reply counts, given the latest time that its mail states.
protocol::Time time_of_arrival(const Client& client, protocol::Time stated);

// The period of a final notice starts when its mail has gone. Within the caller's transaction.
void note_letter_sent(Client& client, const store::Letter& letter);

}  // namespace ldb::app

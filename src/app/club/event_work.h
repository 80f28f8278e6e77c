// Keeps events going: looks at what is on the agenda, and puts what that decides on record.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "app/club/refereeing.h"
#include "app/table/mail_read.h"

namespace ldb::app {

// Takes out of `packets` the bulletins, the reports to a director, and what has been erased. Within
// the caller's transaction.
void take_event_packets(Client& client, std::vector<protocol::Packet>& packets,
                        const Postmarks& postmarks);

// Does all that follows from the tables that have changed and, once the mail has been read, from
// the time. With a folder it must be called outside any transaction, and an error says why
// something could not be decided.
Status run_events(Client& client, Mailbox mailbox);
// As much of that as needs no folder.
void follow_events(Client& client);

// Takes in what the other directing computers have done. Outside any transaction.
Status catch_up_with_club(Client& client);

// With it, a command is carried out even if it undoes more, or the log lacks a part.
enum class Force { no, yes };

// For the director's own command, whose words `decide` returns. It is asked again if another
// computer has written first. Nothing changes unless the record counts.
Result<std::string> put_on_record(Client& client, Force force,
                                  const std::function<Result<std::string>(Minutes&)>& decide);

}  // namespace ldb::app

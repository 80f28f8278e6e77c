// Knows what a guest's mailbox has sent before: a signature, or the text of a rule that answers
// every mail.
#pragma once

#include <string>

#include "app/guest/words.h"
#include "app/table/table.h"

namespace ldb::app {

// For a reply that made no move. True only the first time that a table gets this text; but a try at
// a command is new again in each turn, since a person can make the same mistake twice.
bool note_new_text(Client& client, const Table& table, const GuestWords& words);

// The lines of the text that this sender has not sent before.
std::string new_lines_from(Client& client, const std::string& sender, const std::string& text);

}  // namespace ldb::app

// Carries out the command language, for any seat that is held here.
#pragma once

#include <string>

#include "app/outbox/queue.h"
#include "app/table/table.h"
#include "rules/command.h"

namespace ldb::app {

// Within the caller's transaction.
Status act(Client& client, Table& table, rules::Side side, const rules::Command& command,
           protocol::Remarks remarks, Cause cause);

// A note with these words, if there are any, and its mail to another ldb.
void say_aside(Client& client, Table& table, rules::Side side, const std::string& text);

}  // namespace ldb::app

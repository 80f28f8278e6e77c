// What the user does at a table, each in a transaction of its own.
#pragma once

#include <optional>
#include <string>

#include "app/table/table.h"
#include "rules/command.h"

namespace ldb::app {

// What the user may add to a command.
struct Extras {
    std::string say;
    // With `accept`: insist on strict dice.
    bool strict = false;
    // With `claim`: even though some mail could not be read.
    bool force = false;
};

// The user's command, stored together with its mail, and then the engine's answer. A refusal
// changes nothing. With `expected_length`, it is refused if the log has moved on since the user
// saw it.
Status perform(Client& client, const std::string& id, const rules::Command& command,
               const Extras& extras, std::optional<int> expected_length = std::nullopt);
// A word to the opponent, in or out of turn.
Status chat(Client& client, const std::string& id, const std::string& text);
// Remembers that the user has seen the table as it now is.
void mark_seen(Client& client, const std::string& id);

}  // namespace ldb::app

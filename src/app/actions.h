// Carries out the command language.
#pragma once

#include <string>

#include "app/letters.h"
#include "app/table.h"
#include "rules/command.h"

namespace ldb::app {

// What the user may add to a command.
struct Extras {
    std::string say;
    // With `accept`: insist on strict dice.
    bool strict = false;
};

// The user's command and all that follows from it, stored together with its mail. A refusal
// changes nothing. With `expected_length`, it is refused if the log has moved on since the user
// saw it.
Status perform(Client& client, const std::string& id, const rules::Command& command,
               const Extras& extras, std::optional<int> expected_length = std::nullopt);
// A word to the opponent, in or out of turn.
Status chat(Client& client, const std::string& id, const std::string& text);
// Remembers that the user has seen the table as it now is.
void mark_seen(Client& client, const std::string& id);

// One command by a local seat, within the caller's transaction.
Status act(Client& client, Table& table, rules::Side side, const rules::Command& command,
           protocol::Remarks remarks, Cause cause);

// The text as a packet may carry it, or a refusal if it is longer than `limit` bytes.
Result<std::string> clean_text(std::string_view text, std::size_t limit);

}  // namespace ldb::app

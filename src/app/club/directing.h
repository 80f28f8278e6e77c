// What the user does with an event, each in a transaction of its own. A refusal changes nothing.
#pragma once

#include <string>
#include <vector>

#include "app/club/event.h"
#include "club/entrants_file.h"

namespace ldb::app {

struct EventPlan {
    std::string name;
    club::Format format = club::Format::round_robin;
    protocol::Terms terms;
    std::vector<club::Listed> entrants;
    // For naming a line of it.
    std::string file;
    std::string say;
};
// Returns how many invitations go out.
Result<int> create_event(Client& client, const EventPlan& plan);

// start, add, accept, withdraw, award, extend, close or challenge, or the start of one. Returns
// what was done, in a sentence.
Result<std::string> command_event(Client& client, const std::string& name,
                                  const std::string& command);
// So that none of my tables begins while I am away. Returns how many events that concerns.
int tell_events_of_holiday(Client& client, protocol::Time duration);
// The director's words to all, or a member's to the director. Returns to how many.
Result<int> say_to_event(Client& client, const std::string& name, const std::string& text);

}  // namespace ldb::app

// What the user does with an event. A refusal changes nothing.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/club/event_work.h"

namespace ldb::app {

struct VerbHelp {
    std::string_view name;
    std::string_view operands;
    std::string_view meaning;
};
std::vector<VerbHelp> event_verbs();

// One of those verbs, or the start of one. Returns what was done, in a sentence.
Result<std::string> command_event(Client& client, const std::string& name,
                                  const std::string& command, Force force = Force::no);
// So that none of my tables begins while I am away. Returns how many events that concerns.
int tell_events_of_holiday(Client& client, protocol::Time duration);
// The director's words to all, or a member's to the director. Returns to how many.
Result<int> say_to_event(Client& client, const std::string& name, const std::string& text);

}  // namespace ldb::app

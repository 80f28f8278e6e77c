// Making an event, and inviting people to it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/club/event_work.h"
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
    int at_once = club::kUsualTablesAtOnce;
    Force force = Force::no;
};

// One of the people whom a plan would invite.
struct Invitee {
    // As the standings would have it.
    std::string name;
    std::string address;
    bool is_director = false;
    // If they are a member already: what they have been called.
    std::optional<std::string> known_as;
    // If they are new, and a member with another address has the name that they are listed under.
    std::optional<Card> namesake;
};

// Changes nothing. It is refused for whatever `create_event` would be.
Result<std::vector<Invitee>> preview_event(Client& client, const EventPlan& plan);
// Returns how many invitations go out.
Result<int> create_event(Client& client, const EventPlan& plan);

// Those who entered an event that the user directs, but for any who want no more mail.
Result<std::vector<club::Listed>> players_of(Client& client, const std::string& event);

// The command `add`. Returns what it does, in a sentence or two.
Result<std::string> add_entrant(Client& client, Minutes& minutes, const StoredEvent& event,
                                const std::string& typed);
// What to do if that is one person.
std::string advice_on_namesake(const Invitee& invitee);

}  // namespace ldb::app

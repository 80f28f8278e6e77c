// What entrants have asked for that only a record can grant. A wish is kept, and copied to the
// folder, until a record that counts has met it.
#pragma once

#include <string>
#include <vector>

#include "app/club/event.h"
#include "app/memory/marks.h"

namespace ldb::app {

using marks::Wish;

// Its id is the same wherever the same mail is read.
void add_wish(Client& client, const StoredEvent& event, int number, Wish wish);
// In the order in which they were made.
std::vector<Wish> wishes_of(Client& client, const StoredEvent& event, int number);
bool is_met(Client& client, const Wish& wish);

// Answers a request at once, or else makes a wish of it. `id` is that of its mail.
void take_request(Client& client, const StoredEvent& event, int number,
                  const protocol::Request& request, const std::string& id);
// Tells the challenger why not, as far as their allowance goes.
void refuse_challenge(Client& client, const StoredEvent& event, int number, const std::string& id,
                      club::Obstacle obstacle, const std::string& name);

}  // namespace ldb::app

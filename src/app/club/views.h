// Events and ratings, as they are shown.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "app/club/event.h"
#include "club/event_view.h"

namespace ldb::app {

club::EventView view_of(Client& client, const StoredEvent& event);
std::vector<club::EventView> views_of_events(Client& client);

// Over all the events that the user directs, by person, with 0 for the user.
std::map<std::int64_t, club::Rating> ratings_by_person(Client& client);
// Everyone who has played in one of them, the highest first.
std::vector<club::RatedPlayer> rating_list(Client& client);
inline constexpr double kHundredths = 100;

}  // namespace ldb::app

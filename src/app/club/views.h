// Events, members and ratings, as they are shown.
#pragma once

#include <string>
#include <vector>

#include "app/club/event.h"
#include "club/digest.h"
#include "club/event_view.h"

namespace ldb::app {

// For the user, with how each open table stands.
club::EventView view_of(Client& client, const StoredEvent& event);
std::vector<club::EventView> views_of_events(Client& client);
// For the mail to entrants. It is kept until the event changes.
const club::Digest& digest_of(Client& client, const StoredEvent& event);

// Of the events that the user directs: everyone who has entered one, by name. With an id, just that
// member, even if they have only been invited.
std::vector<club::MemberView> views_of_members(Client& client, const std::string& id = "");
// Everyone who has played in one, the highest first.
std::vector<club::RatedPlayer> rating_list(Client& client);

// The folders that the event's pages have been written to from this computer.
std::vector<std::string> places_published(Client& client, const StoredEvent& event);
void note_published(Client& client, const StoredEvent& event, const std::string& folder);
// The same for the club's front page.
std::vector<std::string> sites_published(Client& client);
void note_site_published(Client& client, const std::string& folder);
std::vector<StoredEvent> events_directed(Client& client);

}  // namespace ldb::app

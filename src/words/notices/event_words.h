// What an event's notices, and its mail between ldbs, say.
#pragma once

#include <string>

#include "app/notices/notice.h"
#include "app/outbox/purpose.h"
#include "app/table/client.h"

namespace ldb::words {

inline constexpr const char* kHolidayNoted =
    "no new table begins while you are away, for up to 30 days a year.";

std::string cannot_be_done(club::Obstacle obstacle, const std::string& name);
std::string describe_matter(const app::notice::ForDirector& notice);
std::string describe_event_news(const app::notice::AboutEvent& news);
// The words above the packets.
std::string describe_event_mail(app::Client& client, const app::purpose::OfEvent& letter);
// Of the sender's acceptance.
std::string describe_entry(const std::string& name, const protocol::Terms& terms);
std::string subject_of_event(const std::string& name);

}  // namespace ldb::words

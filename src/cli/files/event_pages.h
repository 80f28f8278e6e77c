// Writes the pages of an event or of the whole club to a folder, and keeps the names in them right.
#pragma once

#include <string>

#include "app/club/event.h"
#include "cli/options/options.h"

namespace ldb::cli {

// Neither writes anything if a file is in the way.
Status publish_event(app::Client& client, const app::StoredEvent& event, const std::string& folder,
                     const Options& options);
Status publish_site(app::Client& client, const std::string& folder, const Options& options);
// Writes anew the pages that ldb has published and that are still there, and says which.
void republish_events(app::Client& client);

}  // namespace ldb::cli

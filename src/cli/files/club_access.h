// What the commands for events and for members share.
#pragma once

#include <functional>

#include "app/club/event_work.h"
#include "cli/options/options.h"

namespace ldb::cli {

// For work that sends nothing. The mail is read first if -read was given.
Status look_at_club(const Options& options, const std::function<Status(app::Client&)>& work);

inline app::Force force_in(const Options& options) {
    return options.has("force") ? app::Force::yes : app::Force::no;
}

}  // namespace ldb::cli

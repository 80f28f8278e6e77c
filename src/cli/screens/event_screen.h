// The loop that runs the screen of events.
#pragma once

#include <string>

#include "app/table/client.h"
#include "cli/screens/replay.h"
#include "tui/terminal/terminal.h"

namespace ldb::cli {

// Opens at the event with that id, and follows the game file until the user leaves.
TakenOver show_events(tui::Terminal& terminal, app::Client& client, const std::string& id);

}  // namespace ldb::cli

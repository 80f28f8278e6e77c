// The game reader's list of matches.
#pragma once

#include <string>

#include "app/table/client.h"
#include "cli/screens/replay.h"
#include "tui/terminal/terminal.h"

namespace ldb::cli {

// With a client, the user's own tables come first.
TakenOver choose_and_replay(tui::Terminal& terminal, const app::Settings& settings,
                            const std::string& folder, app::Client* client);

}  // namespace ldb::cli

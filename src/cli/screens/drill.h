// `ldb -drill`, and the same from the playing screen.
#pragma once

#include <string>

#include "app/table/client.h"
#include "cli/options/options.h"
#include "study/problems.h"
#include "tui/terminal/terminal.h"

namespace ldb::cli {

// Until the user quits or no problem is due. With a client, its latest games are studied first.
// Returns how it went, in a line.
std::string drill(tui::Terminal& terminal, const app::Settings& settings, app::Client* client,
                  study::Topic topic = {});

Status run_drill(const Options& options);

}  // namespace ldb::cli

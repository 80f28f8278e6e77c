// What every full-screen command starts with.
#pragma once

#include <memory>

#include "app/config/settings.h"
#include "tui/terminal.h"

namespace ldb::cli {

// With the superkey set up.
Result<std::unique_ptr<tui::Terminal>> open_terminal(const app::Settings& settings);

}  // namespace ldb::cli

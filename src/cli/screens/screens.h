// What every full-screen command starts with.
#pragma once

#include <memory>

#include "app/config/settings.h"
#include "cli/options/options.h"
#include "engine/analysis/analysis.h"
#include "tui/table/dialogs.h"
#include "tui/terminal/terminal.h"

namespace ldb::cli {

tui::Layout layout_for(const app::Settings& settings, const Options& options);
// With that layout, and the superkey set up.
Result<std::unique_ptr<tui::Terminal>> open_terminal(const app::Settings& settings,
                                                     const Options& options);

// Shows how far a task has got over the backdrop, and stops it on Escape.
engine::AnalysisProgress progress_on(tui::Terminal& terminal, const tui::Backdrop& backdrop,
                                     const std::string& task);

}  // namespace ldb::cli

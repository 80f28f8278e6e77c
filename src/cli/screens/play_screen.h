// The playing screen: passes its requests to a session::Sitting, and shows what comes of them.
#pragma once

#include <string>

#include "app/home/workspace.h"
#include "cli/options/options.h"

namespace ldb::cli {

enum class Mail { watched, left_alone };
// Plays until the user quits, starting at that table, or with no id at the list.
Status sit_down(app::Workspace& workspace, const std::string& id, Mail mail,
                const Options& options);
// The same at a new table against the computer.
Status play_on_from(const rules::Position& position, const Options& options);

// Plain `ldb`.
Status run_screen(const Options& options);

}  // namespace ldb::cli

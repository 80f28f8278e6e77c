// A sitting at the screen: the glue between the screens and the client.
#pragma once

#include <memory>
#include <string>

#include "app/workspace.h"
#include "base/files.h"
#include "tui/terminal.h"

namespace ldb::cli {

// Hold it for as long as the screen is open.
Result<Descriptor> lock_screen(const app::Settings& settings);

// With the superkey set up.
Result<std::unique_ptr<tui::Terminal>> open_terminal(const app::Settings& settings);

enum class Mail { watched, left_alone };
// Plays until the user quits, starting at that table.
Status sit_down(app::Workspace& workspace, const std::string& id, Mail mail);

}  // namespace ldb::cli

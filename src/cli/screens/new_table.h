// Asks on the screen for a new table, and starts it.
#pragma once

#include <optional>
#include <string>

#include "app/table/client.h"
#include "tui/table/dialogs.h"

namespace ldb::cli {

// The id of the table; nothing if the user thought better of it.
Result<std::optional<std::string>> ask_for_table(tui::Terminal& terminal,
                                                 const tui::Backdrop& backdrop,
                                                 app::Client& client);

}  // namespace ldb::cli

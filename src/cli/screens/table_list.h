// The list of tables that the playing screen opens.
#pragma once

#include <optional>
#include <string>

#include "app/table/client.h"
#include "tui/terminal/terminal.h"

namespace ldb::cli {

// The id of the one that the user chose or started, if any.
std::optional<std::string> choose_table(tui::Terminal& terminal, app::Client& client,
                                        std::string selected);

}  // namespace ldb::cli

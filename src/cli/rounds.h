// Going from table to table, as the playing screen and the control screen both do.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/client.h"
#include "tui/table_view.h"

namespace ldb::cli {

tui::TableView load_view(app::Client& client, const std::string& id);
std::vector<std::string> open_tables(store::Database& database);
// The one after `current`, going round; nothing if there is no other.
std::optional<std::string> next_among(const std::vector<std::string>& ids,
                                      const std::string& current);
// What to say after a command that changes nothing on the board; else empty.
std::string acknowledgement(rules::Verb verb);

}  // namespace ldb::cli

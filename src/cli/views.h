// Turns the client's tables into what the screens show.
#pragma once

#include <string>

#include "app/listing.h"
#include "app/table.h"
#include "tui/table_view.h"

namespace ldb::cli {

tui::TableView view_of(app::Client& client, const app::Table& table);

// Id, opponent, score and state, with the opponent filled out to that width.
std::string list_line(const app::Listed& table, int opponent_columns);

}  // namespace ldb::cli

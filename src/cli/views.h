// Turns the client's tables into what the screens show.
#pragma once

#include <string>

#include "app/history.h"
#include "app/listing.h"
#include "app/table.h"
#include "tui/table_view.h"

namespace ldb::cli {

tui::TableView view_of(app::Client& client, const app::Table& table,
                       app::Plays plays = app::Plays::written);

std::ptrdiff_t finished_games(const tui::TableView& view);
// The view at the end of its latest finished game, with nothing to do.
tui::TableView as_it_ended(tui::TableView view);

// Id, opponent, score and state, with the opponent filled out to that width.
std::string list_line(const app::Listed& table, int opponent_columns);

}  // namespace ldb::cli

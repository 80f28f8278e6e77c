// Turns the client's tables into views and lines of a list.
#pragma once

#include <string>

#include "app/table/listing.h"
#include "app/table/table.h"
#include "session/tables/table_view.h"
#include "words/table/narration.h"

namespace ldb::session {

TableView view_of(app::Client& client, const app::Table& table,
                  words::Plays plays = words::Plays::written);

std::ptrdiff_t finished_games(const TableView& view);
// The view at the end of its latest finished game, with nothing to do.
TableView as_it_ended(TableView view);

// "your turn; your mail is in the outbox"
std::string status_of(const app::Listed& table);
// In columns under `kTableHeading`, with the pips and the times.
inline constexpr const char* kTableHeading =
    "Opponent        Score      Pips     Waited  Left    State";
std::string table_row(const app::Listed& table);
// Id, opponent, score and state, with the opponent filled out to that width.
std::string list_line(const app::Listed& table, int opponent_columns);

}  // namespace ldb::session

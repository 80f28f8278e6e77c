// What is allowed only against the computer, or only once a game is over.
#pragma once

#include <string>

#include "app/table/table.h"
#include "record/match.h"

namespace ldb::app {

// Goes back to before the user's last decision. The dice stay as they were.
Status take_back(Client& client, const std::string& id);

// Names a table, so that the name can stand for its id.
Status save_as(Client& client, const std::string& id, const std::string& title);
Status set_title(Client& client, Table& table, const std::string& title);

// How many of the table's games the engine may look at: against a person, the finished ones.
std::size_t games_open_to_advice(const Client& client, const Table& table,
                                 const record::Match& match);

}  // namespace ldb::app

// Questions about the tables that are answered from the summaries alone, however many there are.
#pragma once

#include <string>
#include <vector>

#include "app/settings.h"
#include "store/tables.h"

namespace ldb::app {

// Follows the status of a table whose mail has not gone yet.
inline constexpr std::string_view kUnsentRemark = "; your mail is in the outbox";

// A summary as the user sees it, with `verbs` and `dice` following the autoroll setting.
struct Listed {
    store::Summary summary;
    std::string opponent;
};

// Those that wait for me first.
std::vector<Listed> list_tables(store::Database& database, const Settings& settings);
Listed list_table(store::Database& database, const Settings& settings, const std::string& id);

// The id of the table that a user means by a saved name, an alias or the start of an id. An alias
// means that opponent's one open table, or their latest when none is open.
Result<std::string> find_game(store::Database& database, const std::string& name);

struct Standings {
    struct Row {
        std::string alias;
        std::string name;
        store::Tally won;
        store::Tally lost;
    };
    // By alias.
    std::vector<Row> rows;
    Row total;
};
Standings standings(store::Database& database);

}  // namespace ldb::app

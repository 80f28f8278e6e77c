// Questions about the tables that are answered from the summaries alone, however many there are.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/config/settings.h"
#include "app/table/timing.h"
#include "rules/command.h"
#include "store/tables.h"
#include "words/game/situation.h"

namespace ldb::app {

using store::Tally;
using store::Waiting;

// What a seat may say now, and the two digits of its dice once they are shown.
struct Choices {
    std::vector<rules::Verb> verbs;
    std::string dice;
};

struct Listed {
    std::string id;
    std::string opponent;
    // The name that the game was saved under.
    std::string title;
    // False while it waits for the user's consent.
    bool is_approved = false;
    Waiting waiting = Waiting::nobody;
    words::Situation situation;
    // A Position ID.
    std::string position;
    int match_length = 0;
    // As the autoroll setting makes them.
    Choices mine;
    std::optional<Choices> guests;
    Timing timing;
    // Set by `list_tables` only.
    bool has_unsent_mail = false;
};

// "2-3 to 7", with mine first.
std::string score_at(const Listed& table);

// Those that wait for me first.
std::vector<Listed> list_tables(store::Database& database, const Settings& settings,
                                protocol::Time now);
Listed list_table(store::Database& database, const Settings& settings, const std::string& id,
                  protocol::Time now);

// The id of the table that a user means by a saved name, an alias or the start of an id. An alias
// means that opponent's one open table, or their latest when none is open. A name that fits
// several is refused.
Result<std::string> find_game(store::Database& database, const std::string& name);

struct Standings {
    struct Row {
        std::string alias;
        std::string name;
        Tally won;
        Tally lost;
    };
    // By alias.
    std::vector<Row> rows;
    Row total;
};
Standings standings(store::Database& database);

}  // namespace ldb::app

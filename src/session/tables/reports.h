// A table as plain text or as data, for people and scripts without a screen.
#pragma once

#include <string>
#include <vector>

#include "app/table/listing.h"
#include "app/table/table.h"
#include "rules/command.h"
#include "session/tables/table_view.h"

namespace ldb::session {

// The board and all about it, safe to print.
std::string describe_table(app::Client& client, const std::string& id);
// What has happened since the log had that length, and then whose turn it is, the dice, and the
// commands that are valid. A sentence or two to a line.
std::vector<std::string> describe_outcome(app::Client& client, const std::string& id,
                                          int old_length);
// What to say after a command that changes nothing on the board; else empty.
std::string acknowledgement(const rules::Command& command);

// With its board, its checkers in words and its IDs.
std::string describe_position(const rules::Position& position);

// Both of the same moment.
struct Snapshot {
    app::Listed listed;
    TableView view;
};
Snapshot snapshot_of(app::Client& client, const std::string& id);

}  // namespace ldb::session

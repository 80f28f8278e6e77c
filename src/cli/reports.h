// Tables as plain text, for people without a screen.
#pragma once

#include <string>

#include "app/table.h"

namespace ldb::cli {

// One line: whose turn it is, the dice, and the commands that are valid.
std::string describe_turn(app::Client& client, const app::Table& table);
// The board and all about it, safe to print.
std::string describe_table(app::Client& client, const app::Table& table);

}  // namespace ldb::cli

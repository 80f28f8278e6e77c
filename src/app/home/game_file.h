// Opens the user's game file, and says what to do when it is damaged or gone.
#pragma once

#include <string>

#include "app/config/settings.h"
#include "store/sqlite.h"

namespace ldb::app {

// Makes it, or brings it up to date, as needed.
store::Database open_for_writing(const Settings& settings);
// For a run that only looks: with no game file, an empty database that is never stored.
Result<store::Database> open_for_reading(const Settings& settings);

using store::Damaged;

// What to tell the user when the game file is damaged.
std::string damage_advice(const Settings& settings, const Damaged& damage);

// The game file is gone, and a backup is not.
bool is_game_file_lost(const Settings& settings);
std::string loss_advice(const Settings& settings);

}  // namespace ldb::app

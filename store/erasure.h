// Removes from the game file what it holds of someone who is to be forgotten.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "store/sqlite.h"

namespace ldb::store {

// As opponent or as guest, whether or not it is listed.
std::vector<std::string> tables_of_person(Database& database, std::int64_t person);

// With its packets, its letters and all that is noted under it. An event that the user has entered
// at it goes too.
void erase_table(Database& database, const std::string& id);
// With their letters, and the addresses from which they were known to write.
void erase_person(Database& database, std::int64_t id);
// The notices, the letters that have gone and the director's bulletins and requests that hold that
// text. None of these decides anything.
void erase_mentions(Database& database, const std::string& text);

}  // namespace ldb::store

// The address book as a text file. The database is its twin, so that a change of person commits
// with the packet that caused it; an edit of the file wins.
#pragma once

#include <string>

#include "base/result.h"
#include "store/sqlite.h"

namespace ldb::app {

// Takes in the file if it was edited since we last saw it. A mistake in it changes nothing.
Status read_people_file(store::Database& database, const std::string& path);
// Writes the file if the database knows more, keeping the user's comments.
Status write_people_file(store::Database& database, const std::string& path);

}  // namespace ldb::app

// The subject of a table's mails. It never changes, and is the same for both players, so that mail
// programs keep them in one thread.
#pragma once

#include <string>

#include "app/table/client.h"

namespace ldb::words {

std::string subject_of_table(app::Client& client, const std::string& table);

inline constexpr const char* kSubjectForSeveral = "[ldb games] Backgammon";

}  // namespace ldb::words

// Keeps notices, each committed with the change that it tells of.
#pragma once

#include <string>
#include <vector>

#include "app/notices/notice.h"

namespace ldb::app {

void add_notice(store::Database& database, Notice notice);
// True the first time only.
bool is_new_cause(store::Database& database, const std::string& cause);
// Does nothing if there has been a notice for `cause` before.
void add_notice_once(store::Database& database, const std::string& cause, Notice notice);

struct StoredNotice {
    std::int64_t id = 0;
    Weight weight = Weight::news;
    Notice notice;
};

// Looking marks nothing as told.
std::vector<StoredNotice> untold_notices(store::Database& database, std::int64_t after_id = 0);
// The same, and marks them, so that only one process tells each. The last says if any were dropped.
std::vector<StoredNotice> take_notices(store::Database& database);

}  // namespace ldb::app

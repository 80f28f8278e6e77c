// What the user is to be told, kept until a run that has a user tells it.
#pragma once

#include <string>
#include <vector>

#include "store/sqlite.h"

namespace ldb::store {

// News is what a look at the table would show anyway. The numbers are stored.
enum class Weight { news = 0, warning = 1, message = 2 };

struct NoticeRow {
    std::int64_t id = 0;
    Weight weight = Weight::news;
    // As store/fields.h writes them.
    std::string kind;
    Blob details;

    static void columns(auto& row, auto each) {
        each("id", row.id);
        each("weight", row.weight);
        each("kind", row.kind);
        each("details", row.details);
    }
};

// A daemon that nobody looks in on must not fill the disk.
inline constexpr int kMostNotices = 1000;

// Returns how many untold ones had to make room for it.
int add_notice(Database& database, const NoticeRow& row);
// The oldest first.
std::vector<NoticeRow> untold_notices(Database& database, std::int64_t after_id);
void mark_told(Database& database, std::int64_t id);

}  // namespace ldb::store

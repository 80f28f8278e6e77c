#include "store/notices.h"

#include "store/rows.h"

namespace ldb::store {

void add_notice(Database& database, const NoticeRow& row) {
    // A daemon that nobody looks in on must not fill the disk.
    constexpr int kMostNotices = 1000;
    database.run("INSERT INTO notices (weight, kind, details) VALUES (?, ?, ?)", row.weight,
                 row.kind, row.details);
    database.run("DELETE FROM notices WHERE id <= ?", database.last_row() - kMostNotices);
}

std::vector<NoticeRow> untold_notices(Database& database, std::int64_t after_id) {
    return select_rows<NoticeRow>(database, "notices WHERE told = 0 AND id > ? ORDER BY id",
                                  after_id);
}

void mark_told(Database& database, std::int64_t id) {
    database.run("UPDATE notices SET told = 1 WHERE id = ?", id);
}

}  // namespace ldb::store

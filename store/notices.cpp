#include "store/notices.h"

#include "store/rows.h"

namespace ldb::store {

int add_notice(Database& database, const NoticeRow& row) {
    database.run("INSERT INTO notices (weight, kind, details) VALUES (?, ?, ?)", row.weight,
                 row.kind, row.details);
    const std::int64_t last_dropped = database.last_row() - kMostNotices;
    database.run("DELETE FROM notices WHERE id <= ? AND told = 1", last_dropped);
    return database.run("DELETE FROM notices WHERE id <= ?", last_dropped);
}

std::vector<NoticeRow> untold_notices(Database& database, std::int64_t after_id) {
    return select_rows<NoticeRow>(database, "notices WHERE told = 0 AND id > ? ORDER BY id",
                                  after_id);
}

void mark_told(Database& database, std::int64_t id) {
    database.run("UPDATE notices SET told = 1 WHERE id = ?", id);
}

}  // namespace ldb::store

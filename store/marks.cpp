#include "store/marks.h"

#include "store/rows.h"
#include "store/tables.h"

namespace ldb::store {

bool add_mark(Database& database, const MarkRow& row) {
    return database.run("INSERT OR IGNORE INTO marks VALUES (?, ?, ?, ?, ?)", row.name, row.value,
                        row.keeping, row.table, row.is_copied) > 0;
}

void remove_mark_named(Database& database, const std::string& name) {
    database.run("DELETE FROM marks WHERE mark = ?", name);
}

std::string mark_bytes(Database& database, const std::string& name) {
    return database.value<std::string>("SELECT value FROM marks WHERE mark = ?", name);
}

std::vector<std::string> bytes_of_marks_starting(Database& database, const std::string& prefix) {
    return database.column<std::string>(
        "SELECT value FROM marks WHERE mark >= ?1 AND mark < ?1 || '~'", prefix);
}

// A partial index is used only if the statement has its numbers as they are.

std::vector<MarkRow> marks_to_copy(Database& database, const std::string& table) {
    return select_rows<MarkRow>(
        database, "marks WHERE keeping = 2 AND is_copied = 0 AND table_id = ?", table);
}

void note_mark_copied(Database& database, const std::string& name) {
    database.run("UPDATE marks SET is_copied = 1 WHERE mark = ?", name);
}

void prune_closed_tables(Database& database, std::int64_t before) {
    for (const std::string passing : {"marks WHERE keeping = 1", "facts WHERE table_id != ''"}) {
        database.run("DELETE FROM " + passing +
                         " AND NOT EXISTS (SELECT 1 FROM summaries WHERE id = table_id AND "
                         "(waiting != ? OR stage = ? OR changed >= ?))",
                     Waiting::nobody, Stage::entered, before);
    }
}

}  // namespace ldb::store

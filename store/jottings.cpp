#include "store/jottings.h"

#include "store/rows.h"

namespace ldb::store {

std::string fact(Database& database, const std::string& name) {
    return database.value<std::string>("SELECT value FROM facts WHERE name = ?", name);
}

void set_fact(Database& database, const std::string& name, const std::string& value) {
    database.run("REPLACE INTO facts VALUES (?, ?)", name, Blob{value});
}

bool set_mark(Database& database, const std::string& mark, const std::string& value) {
    return database.run("INSERT OR IGNORE INTO marks VALUES (?, ?)", mark, value) > 0;
}

std::string marked(Database& database, const std::string& mark) {
    return database.value<std::string>("SELECT value FROM marks WHERE mark = ?", mark);
}

void add_notice(Database& database, Notice::Kind kind, const std::string& text) {
    // A daemon that nobody looks in on must not fill the disk.
    constexpr int kMostNotices = 1000;
    database.run("INSERT INTO notices (kind, text) VALUES (?, ?)", kind, text);
    database.run("DELETE FROM notices WHERE id <= ?", database.last_row() - kMostNotices);
}

std::vector<Notice> notices_after(Database& database, std::int64_t id) {
    return select_rows<Notice>(database, "notices WHERE id > ? ORDER BY id", id);
}

void remove_notice(Database& database, std::int64_t id) {
    database.run("DELETE FROM notices WHERE id = ?", id);
}

void put_annotation(Database& database, const Annotation& annotation) {
    if (!annotation.text.empty()) return put_row(database, "annotations", annotation);
    database.run(
        "DELETE FROM annotations WHERE table_id = ? AND game = ? AND move = ? AND private = ?",
        annotation.table, annotation.game, annotation.move, annotation.is_private);
}

std::vector<Annotation> annotations_of(Database& database, const std::string& table) {
    return select_rows<Annotation>(database, "annotations WHERE table_id = ?", table);
}

}  // namespace ldb::store

#include "store/folder.h"

#include "store/facts.h"
#include "store/rows.h"
#include "store/tables.h"

namespace ldb::store {

CopyRow copy_row(Database& database, const std::string& table) {
    return select_row<CopyRow>(database, "copies WHERE table_id = ?", table)
        .value_or(CopyRow{.table = table});
}

void put_copy_row(Database& database, const CopyRow& row) {
    put_row(database, "copies", row);
}

void want_copy(Database& database, const std::string& table) {
    database.run("INSERT INTO copies VALUES (?, 1, 0, x'') ON CONFLICT DO UPDATE SET is_due = 1",
                 table);
}

void want_copies_with(Database& database, std::int64_t person) {
    database.run(
        "UPDATE copies SET is_due = 1 WHERE table_id IN "
        "(SELECT id FROM summaries WHERE person = ? AND waiting != ?)",
        person, Waiting::nobody);
}

std::vector<std::string> tables_to_copy(Database& database) {
    return database.column<std::string>("SELECT table_id FROM copies WHERE is_due = 1");
}

void start_folder_afresh(Database& database) {
    database.run_script(
        "DELETE FROM inbox; DELETE FROM copies; UPDATE shared_marks SET is_copied = 0");
    database.run("INSERT INTO copies SELECT id, 1, 0, x'' FROM tables WHERE opponent != ?",
                 Opponent::computer);
}

bool set_shared_mark(Database& database, const std::string& table, const std::string& mark,
                     const std::string& value) {
    database.run("INSERT OR IGNORE INTO shared_marks VALUES (?, ?, 0)", mark, table);
    return set_mark(database, mark, value);
}

std::vector<std::string> marks_to_copy(Database& database, const std::string& table) {
    return database.column<std::string>(
        "SELECT mark FROM shared_marks WHERE table_id = ? AND is_copied = 0", table);
}

void note_mark_copied(Database& database, const std::string& mark) {
    database.run("UPDATE shared_marks SET is_copied = 1 WHERE mark = ?", mark);
}

void put_inbox_row(Database& database, const InboxRow& row) {
    put_row(database, "inbox", row);
}

std::vector<InboxRow> inbox(Database& database) {
    return select_rows<InboxRow>(database, "inbox ORDER BY rowid");
}

void remove_inbox_row(Database& database, const InboxRow& row) {
    database.run("DELETE FROM inbox WHERE location = ? AND mailbox = ? AND handle = ?",
                 row.location, row.mailbox, row.handle);
}

}  // namespace ldb::store

#include "store/agenda.h"

namespace ldb::store {

void put_on_agenda(Database& database, Subject subject, const std::string& id, std::int64_t due) {
    database.run(
        "INSERT INTO agenda VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET due = ?3 WHERE due > ?3",
        subject, id, due);
}

void reschedule(Database& database, Subject subject, const std::string& id, std::int64_t due) {
    database.run("DELETE FROM agenda WHERE subject = ? AND id = ?", subject, id);
    if (due != 0) put_on_agenda(database, subject, id, due);
}

std::vector<std::string> due_by(Database& database, Subject subject, std::int64_t time) {
    return database.column<std::string>(
        "SELECT id FROM agenda WHERE due <= ? AND +subject = ? ORDER BY due, rowid", time, subject);
}

bool has_event_work(Database& database, std::int64_t time) {
    return database.value<bool>("SELECT 1 FROM agenda WHERE due <= ? LIMIT 1", time);
}

}  // namespace ldb::store

#include "store/facts.h"

namespace ldb::store {

std::string fact(Database& database, const std::string& name) {
    return database.value<std::string>("SELECT value FROM facts WHERE name = ?", name);
}

void set_fact(Database& database, const std::string& name, const std::string& value) {
    if (value.empty()) {
        database.run("DELETE FROM facts WHERE name = ?", name);
    } else if (fact(database, name) != value) {
        database.run("REPLACE INTO facts VALUES (?, ?)", name, Blob{value});
    }
}

void forget_facts(Database& database, const std::string& prefix) {
    database.run("DELETE FROM facts WHERE substr(name, 1, length(?1)) = ?1", prefix);
}

bool set_mark(Database& database, const std::string& mark, const std::string& value) {
    return database.run("INSERT OR IGNORE INTO marks VALUES (?, ?)", mark, value) > 0;
}

std::string marked(Database& database, const std::string& mark) {
    return database.value<std::string>("SELECT value FROM marks WHERE mark = ?", mark);
}

std::vector<std::string> marked_starting(Database& database, const std::string& prefix) {
    return database.column<std::string>(
        "SELECT value FROM marks WHERE mark >= ?1 AND mark < ?1 || '~'", prefix);
}

}  // namespace ldb::store

#include "store/facts.h"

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

}  // namespace ldb::store

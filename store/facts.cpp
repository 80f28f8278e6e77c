#include "store/facts.h"

namespace ldb::store {

std::string fact_bytes(Database& database, const std::string& name) {
    return database.value<std::string>("SELECT value FROM facts WHERE name = ?", name);
}

void put_fact(Database& database, const std::string& name, const std::string& table,
              const std::string& bytes) {
    // Even a change of nothing would wait for the write lock.
    if (fact_bytes(database, name) == bytes) return;
    if (bytes.empty()) {
        database.run("DELETE FROM facts WHERE name = ?", name);
    } else {
        database.run("REPLACE INTO facts VALUES (?, ?, ?)", name, Blob{bytes}, table);
    }
}

void forget_facts(Database& database, const Fact<std::string>& beginning) {
    database.run("DELETE FROM facts WHERE substr(name, 1, length(?1)) = ?1", beginning.name);
}

}  // namespace ldb::store

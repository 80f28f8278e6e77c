#include "store/people.h"

#include "store/rows.h"

namespace ldb::store {

void put_person(Database& database, Person& person) {
    if (person.id == 0) person.id = database.value<std::int64_t>("SELECT max(id) FROM people") + 1;
    put_row(database, "people", person);
}

void remove_person(Database& database, std::int64_t id) {
    database.run("DELETE FROM people WHERE id = ?", id);
}

std::vector<Person> all_people(Database& database) {
    return select_rows<Person>(database, "people ORDER BY id");
}

std::optional<Person> find_person(Database& database, std::int64_t id) {
    return select_row<Person>(database, "people WHERE id = ?", id);
}

std::optional<Person> person_with_alias(Database& database, const std::string& alias) {
    return select_row<Person>(database, "people WHERE alias = ? COLLATE NOCASE", alias);
}

std::optional<Person> person_with_address(Database& database, const std::string& address) {
    return select_row<Person>(database, "people WHERE address = ? COLLATE NOCASE ORDER BY id",
                              address);
}

std::optional<Person> person_with_key(Database& database, const std::string& key) {
    return select_row<Person>(database, "people WHERE key = ? ORDER BY id", key);
}

}  // namespace ldb::store

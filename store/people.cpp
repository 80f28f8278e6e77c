#include "store/people.h"

#include "base/charset.h"
#include "base/printable.h"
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
    auto person = select_row<Person>(database, "people WHERE alias = ? COLLATE NOCASE", alias);
    if (person || is_ascii(alias)) return person;
    // SQLite knows only ASCII's cases, and an accent can be typed in two ways.
    for (Person& candidate : all_people(database)) {
        if (!is_ascii(candidate.alias) && folded(candidate.alias) == folded(alias)) {
            return std::move(candidate);
        }
    }
    return std::nullopt;
}

std::optional<Person> person_with_address(Database& database, const std::string& address) {
    return select_row<Person>(database, "people WHERE address = ? COLLATE NOCASE ORDER BY id",
                              address);
}

std::optional<Person> person_with_key(Database& database, const std::string& key) {
    return select_row<Person>(database, "people WHERE key = ? ORDER BY id", key);
}

}  // namespace ldb::store

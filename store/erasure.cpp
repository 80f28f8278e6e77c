#include "store/erasure.h"

#include "store/people.h"
#include "store/tables.h"

namespace ldb::store {

std::vector<std::string> tables_of_person(Database& database, std::int64_t person) {
    return database.column<std::string>(
        "SELECT id FROM tables WHERE person = ?1 UNION SELECT table_id FROM seats WHERE person = "
        "?1",
        person);
}

void erase_table(Database& database, const std::string& id) {
    remove_table(database, id);
    for (const std::string name :
         {"packets", "outbox", "sent", "marks", "facts", "annotations", "held_replies", "copies"})
        database.run("DELETE FROM " + name + " WHERE table_id = ?", id);
    for (const std::string name : {"tallies", "agenda"})
        database.run("DELETE FROM " + name + " WHERE id = ?", id);
    // Its checkpoint, for one.
    database.run("DELETE FROM facts WHERE instr(name, ?)", id);
    database.run("DELETE FROM notices WHERE instr(details, CAST(? AS BLOB))", id);
}

void erase_person(Database& database, std::int64_t id) {
    if (const auto person = find_person(database, id); person && !person->address.empty())
        database.run("DELETE FROM marks WHERE instr(mark, ' ' || lower(?))", person->address);
    for (const std::string name : {"outbox", "sent"})
        database.run("DELETE FROM " + name + " WHERE person = ?", id);
    remove_person(database, id);
}

void erase_mentions(Database& database, const std::string& text) {
    if (text.empty()) return;
    const Blob sought{text};
    database.run("DELETE FROM notices WHERE instr(details, ?)", sought);
    database.run("DELETE FROM sent WHERE failure = '' AND instr(letter, ?)", sought);
    database.run(
        "UPDATE pairings SET proof = x'' WHERE instr(proof, ?) AND "
        "event IN (SELECT id FROM events WHERE entry = '')",
        sought);
    database.run(
        "DELETE FROM packets WHERE standing = 1 AND (table_id IN (SELECT id FROM events WHERE "
        "entry = '') OR (table_id IN (SELECT entry FROM entrants) AND "
        "instr(bytes, CAST('wish challenge' AS BLOB)))) AND instr(lower(bytes), lower(?))",
        text);
}

}  // namespace ldb::store

#include "store/erasure.h"

#include "store/people.h"
#include "store/tables.h"

namespace ldb::store {

namespace {

void erase_event(Database& database, const std::string& id) {
    database.run(
        "DELETE FROM agenda WHERE id = ?1 OR id IN (SELECT id FROM pairings WHERE event = ?1)", id);
    for (const std::string name : {"pairings", "entrants"})
        database.run("DELETE FROM " + name + " WHERE event = ?", id);
    database.run("DELETE FROM packets WHERE table_id = ?", id);
    database.run("DELETE FROM events WHERE id = ?", id);
}

}  // namespace

std::vector<std::string> tables_of_person(Database& database, std::int64_t person) {
    return database.column<std::string>(
        "SELECT id FROM tables WHERE person = ?1 UNION SELECT table_id FROM seats WHERE person = "
        "?1",
        person);
}

void erase_table(Database& database, const std::string& id) {
    for (const auto& event :
         database.column<std::string>("SELECT id FROM events WHERE entry = ?", id))
        erase_event(database, event);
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
        database.run("DELETE FROM marks WHERE instr(mark || ' ', ' ' || lower(?) || ' ')",
                     person->address);
    for (const std::string name : {"outbox", "sent"})
        database.run("DELETE FROM " + name + " WHERE person = ?", id);
    remove_person(database, id);
}

void erase_mentions(Database& database, const std::string& text) {
    if (text.empty()) return;
    // Only whole, as a stored field or at the end of a packet's line, so that Al is not found in
    // Alice.
    for (const Blob& sought :
         {Blob{std::to_string(text.size()) + ':' + text}, Blob{' ' + text + '\n'}}) {
        database.run("DELETE FROM notices WHERE instr(details, ?)", sought);
        database.run("DELETE FROM sent WHERE failure = '' AND instr(letter, ?)", sought);
        database.run(
            "UPDATE pairings SET proof = x'' WHERE instr(proof, ?) AND "
            "event IN (SELECT id FROM events WHERE entry = '')",
            sought);
        database.run(
            "DELETE FROM packets WHERE instr(bytes, ?) AND (table_id IN (SELECT id FROM events "
            "WHERE "
            "entry = '') OR (table_id IN (SELECT entry FROM entrants) AND instr(bytes, CAST('wish "
            "challenge' AS BLOB))))",
            sought);
    }
}

}  // namespace ldb::store

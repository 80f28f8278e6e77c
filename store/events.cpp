#include "store/events.h"

#include "store/rows.h"

namespace ldb::store {

void put_event(Database& database, const EventRow& row) {
    put_row(database, "events", row);
}

std::optional<EventRow> find_event(Database& database, const std::string& id) {
    return select_row<EventRow>(database, "events WHERE id = ?", id);
}

std::vector<EventRow> all_events(Database& database) {
    return select_rows<EventRow>(database, "events ORDER BY name COLLATE NOCASE, id");
}

std::vector<std::string> events_due(Database& database, std::int64_t now) {
    return database.column<std::string>("SELECT id FROM events WHERE due > 0 AND due <= ?", now);
}

void put_entrant(Database& database, const EntrantRow& row) {
    put_row(database, "entrants", row);
}

std::optional<EntrantRow> find_entrant(Database& database, const std::string& event, int number) {
    return select_row<EntrantRow>(database, "entrants WHERE event = ? AND number = ?", event,
                                  number);
}

std::optional<EntrantRow> entrant_with_entry(Database& database, const std::string& entry) {
    return select_row<EntrantRow>(database, "entrants WHERE entry = ?", entry);
}

std::vector<EntrantRow> entrants_of(Database& database, const std::string& event) {
    return select_rows<EntrantRow>(database, "entrants WHERE event = ? ORDER BY number", event);
}

std::vector<EntrantRow> entrants_named(Database& database, const std::string& start) {
    return select_rows<EntrantRow>(
        database,
        "entrants WHERE substr(name, 1, length(?1)) = ?1 COLLATE NOCASE AND event IN "
        "(SELECT id FROM events WHERE entry = '') ORDER BY revision DESC",
        start);
}

void put_pairing(Database& database, const PairingRow& row) {
    put_row(database, "pairings", row);
}

std::optional<PairingRow> find_pairing(Database& database, const std::string& id) {
    return select_row<PairingRow>(database, "pairings WHERE id = ?", id);
}

std::vector<PairingRow> pairings_of(Database& database, const std::string& event,
                                    std::int64_t after) {
    return select_rows<PairingRow>(
        database, "pairings WHERE event = ? AND revision > ? ORDER BY round, first", event, after);
}

std::vector<std::string> pairings_due(Database& database, std::int64_t now) {
    return database.column<std::string>(
        "SELECT id FROM pairings WHERE due > 0 AND due <= ? ORDER BY due, round, first", now);
}

void wake_pairing(Database& database, const std::string& id) {
    database.run("UPDATE pairings SET due = ? WHERE id = ?", kAtOnce, id);
}

std::vector<LiveScore> live_scores(Database& database, const std::string& event) {
    return select_rows<LiveScore>(database,
                                  "pairings JOIN tables ON tables.id = table_id JOIN summaries ON "
                                  "summaries.id = table_id WHERE event = ? AND winner = 0",
                                  event);
}

std::vector<RatedResult> rated_results(Database& database) {
    Query rows = database.query(
        "SELECT w.person, l.person, p.event, p.decided_at FROM events e "
        "JOIN pairings p ON p.event = e.id "
        "JOIN entrants w ON w.event = e.id AND w.number = p.winner "
        "JOIN entrants l ON l.event = e.id AND l.number = p.first + p.second - p.winner "
        "WHERE e.entry = '' AND p.is_rated ORDER BY p.decided_at, p.id");
    std::vector<RatedResult> results;
    while (rows.next()) {
        RatedResult& result = results.emplace_back();
        rows.read(result.winner);
        rows.read(result.loser);
        rows.read(result.event);
        rows.read(result.time);
    }
    return results;
}

std::vector<std::string> take_tables_for_events(Database& database) {
    auto ids = database.column<std::string>("SELECT id FROM tables WHERE is_event_due");
    database.run("UPDATE tables SET is_event_due = 0 WHERE is_event_due");
    return ids;
}

bool has_event_work(Database& database, std::int64_t now) {
    return database.value<bool>(
        "SELECT 1 FROM tables WHERE is_event_due "
        "UNION ALL SELECT 1 FROM pairings WHERE due > 0 AND due <= ?1 "
        "UNION ALL SELECT 1 FROM events WHERE due > 0 AND due <= ?1 LIMIT 1",
        now);
}

}  // namespace ldb::store

#include "store/events.h"

#include "store/rows.h"

namespace ldb::store {
namespace {

// The columns of a pairing's row that are its line, which come before its id.
struct BareLine : PairingRow {
    static void columns(auto& row, auto each) {
        bool is_line = true;
        PairingRow::columns(row, [&](const char* name, auto& member) {
            is_line = is_line && std::string_view{name} != "id";
            if (is_line) each(name, member);
        });
    }
};

}  // namespace

void put_event(Database& database, const EventRow& row) {
    put_row(database, "events", row);
}

std::optional<EventRow> find_event(Database& database, const std::string& id) {
    return select_row<EventRow>(database, "events WHERE id = ?", id);
}

std::vector<EventRow> all_events(Database& database) {
    return select_rows<EventRow>(database, "events ORDER BY name COLLATE NOCASE, id");
}

bool directs_any_event(Database& database) {
    return database.value<bool>("SELECT 1 FROM events WHERE entry = '' LIMIT 1");
}

void put_entrant(Database& database, const EntrantRow& row) {
    put_row(database, "entrants", row);
}

void note_told(Database& database, const EntrantRow& row) {
    database.run("UPDATE entrants SET told = ?, last_bulletin = ? WHERE event = ? AND number = ?",
                 row.told, row.last_bulletin, row.event, row.number);
}

std::optional<EntrantRow> find_entrant(Database& database, const std::string& event, int number) {
    return select_row<EntrantRow>(database, "entrants WHERE event = ? AND number = ?", event,
                                  number);
}

std::optional<EntrantRow> entrant_with_entry(Database& database, const std::string& entry) {
    return select_row<EntrantRow>(database, "entrants WHERE entry = ?", entry);
}

std::vector<EntrantRow> entrants_of(Database& database, const std::string& event, Stamp after) {
    return select_rows<EntrantRow>(
        database, "entrants WHERE event = ? AND stamp > ? ORDER BY number", event, after);
}

std::vector<EntrantRow> entries_of_member(Database& database, const std::string& member) {
    return select_rows<EntrantRow>(database, "entrants WHERE member = ? ORDER BY revision", member);
}

void put_pairing(Database& database, const PairingRow& row) {
    put_row(database, "pairings", row);
}

void put_watch(Database& database, const PairingRow& row) {
    const Watch& watch = row.watch;
    database.run(
        "UPDATE pairings SET table_here = ?, tries = ?, asked_at = ?, heard_at = ?, proof = ? "
        "WHERE id = ?",
        watch.table, watch.tries, watch.asked_at, watch.heard_at, watch.proof, row.id);
}

std::optional<PairingRow> find_pairing(Database& database, const std::string& id) {
    return select_row<PairingRow>(database, "pairings WHERE id = ?", id);
}

std::vector<PairingRow> pairings_of(Database& database, const std::string& event, Stamp after) {
    return select_rows<PairingRow>(database, "pairings WHERE event = ? AND stamp > ?", event,
                                   after);
}

std::vector<club::PairingLine> pairing_lines(Database& database, const std::string& event,
                                             std::int64_t since) {
    const auto rows = select_rows<BareLine>(
        database,
        "pairings WHERE rowid IN (SELECT rowid FROM pairings WHERE event = ?1 AND decided_at = 0 "
        "UNION ALL SELECT rowid FROM pairings WHERE event = ?1 AND decided_at >= ?2 UNION ALL "
        "SELECT * FROM (SELECT rowid FROM pairings WHERE event = ?1 ORDER BY round DESC LIMIT 1))",
        event, since);
    return {rows.begin(), rows.end()};
}

std::vector<PairingRow> pairings_with(Database& database, const std::string& event, int entrant) {
    return select_rows<PairingRow>(database, "pairings WHERE event = ? AND ? IN (first, second)",
                                   event, entrant);
}

std::vector<RatedResult> rated_results(Database& database) {
    Query rows = database.query(
        "SELECT iif(wm.merged_into = '', wm.id, wm.merged_into), "
        "iif(lm.merged_into = '', lm.id, lm.merged_into), p.event, p.decided_at FROM pairings p "
        "JOIN entrants w ON w.event = p.event AND w.number = p.winner "
        "JOIN entrants l ON l.event = p.event AND l.number = p.first + p.second - p.winner "
        "JOIN members wm ON wm.id = w.member JOIN members lm ON lm.id = l.member "
        "WHERE p.is_rated AND p.struck_at = 0 ORDER BY p.decided_at, p.id");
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

}  // namespace ldb::store

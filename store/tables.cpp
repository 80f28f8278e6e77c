#include "store/tables.h"

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>
#include <tuple>

#include "store/rows.h"

namespace ldb::store {
namespace {

// Sorted here, by index: SQLite's sorter takes twice as long over rows this wide.
std::vector<Summary> in_list_order(std::vector<Summary> summaries) {
    std::vector<std::size_t> order(summaries.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) {
        const Summary& summary = summaries[i];
        const std::int64_t deadline =
            summary.deadline == 0 ? std::numeric_limits<std::int64_t>::max() : summary.deadline;
        return std::tuple{summary.waiting, deadline, -summary.changed, i};
    });
    std::vector<Summary> sorted;
    sorted.reserve(order.size());
    for (const std::size_t i : order) sorted.push_back(std::move(summaries[i]));
    return sorted;
}

}  // namespace

Tally& Tally::operator+=(const Tally& more) {
    points += more.points;
    games += more.games;
    gammons += more.gammons;
    backgammons += more.backgammons;
    matches += more.matches;
    return *this;
}

std::optional<TableRow> find_table(Database& database, const std::string& id) {
    return select_row<TableRow>(database, "tables WHERE id = ?", id);
}

void put_table(Database& database, const TableRow& row) {
    put_row(database, "tables", row);
}

void remove_table(Database& database, const std::string& id) {
    database.run("DELETE FROM tables WHERE id = ?", id);
    database.run("DELETE FROM seats WHERE table_id = ?", id);
    database.run("DELETE FROM summaries WHERE id = ?", id);
}

void move_tables(Database& database, std::int64_t from_person, std::int64_t to_person) {
    for (const std::string table :
         {"tables", "seats", "summaries", "tallies", "outbox", "sent", "entrants", "members"}) {
        database.run("UPDATE " + table + " SET person = ? WHERE person = ?", to_person,
                     from_person);
    }
}

std::vector<std::string> tables_starting(Database& database, const std::string& prefix, int most) {
    // 'g' sorts after every hexadecimal digit.
    return database.column<std::string>(
        "SELECT id FROM tables WHERE id >= ?1 AND id < ?1 || 'g' LIMIT ?2", prefix, most);
}

std::vector<std::string> tables_titled(Database& database, const std::string& title) {
    return database.column<std::string>(
        "SELECT id FROM tables WHERE title != '' AND title = ? COLLATE NOCASE", title);
}

std::vector<std::string> tables_due(Database& database, std::int64_t now) {
    return database.column<std::string>("SELECT id FROM tables WHERE wake_at > 0 AND wake_at <= ?",
                                        now);
}

std::vector<std::string> clocks_due(Database& database, std::int64_t now) {
    return database.column<std::string>(
        "SELECT id FROM tables WHERE clock_due > 0 AND clock_due <= ?", now);
}

bool has_running_clock(Database& database) {
    return database.value<bool>("SELECT 1 FROM tables WHERE clock_due > 0 LIMIT 1");
}

std::vector<std::string> greedy_tables(Database& database) {
    return database.column<std::string>("SELECT id FROM tables WHERE greedy_game > 0");
}

void put_summary(Database& database, const Summary& summary) {
    put_row(database, "summaries", summary);
}

std::optional<Summary> find_summary(Database& database, const std::string& id) {
    return select_row<Summary>(database, "summaries WHERE id = ?", id);
}

std::vector<Summary> all_summaries(Database& database) {
    return in_list_order(select_rows<Summary>(database, "summaries WHERE is_listed"));
}

std::vector<Summary> summaries_with(Database& database, std::int64_t person) {
    return in_list_order(
        select_rows<Summary>(database, "summaries WHERE person = ? AND is_listed", person));
}

std::vector<std::string> tables_on_my_turn(Database& database) {
    return database.column<std::string>(
        "SELECT id FROM summaries WHERE person > 0 AND waiting = ? ORDER BY changed, id",
        Waiting::me);
}

std::vector<std::string> tables_waiting_for(Database& database, std::int64_t person) {
    return database.column<std::string>("SELECT id FROM summaries WHERE person = ? AND waiting = ?",
                                        person, Waiting::opponent);
}

std::vector<std::string> tables_for_me(Database& database) {
    return database.column<std::string>(
        "SELECT id FROM summaries WHERE waiting = ? OR unseen = 1 "
        "ORDER BY deadline = 0, deadline, changed, id",
        Waiting::me);
}

int count_tables(Database& database, Waiting waiting) {
    return database.value<int>("SELECT count(*) FROM summaries WHERE waiting = ? AND is_listed",
                               waiting);
}

bool has_table_or_event(Database& database, std::int64_t person) {
    return database.value<bool>(
        "SELECT 1 FROM tables WHERE person = ?1 UNION ALL SELECT 1 FROM seats WHERE person = ?1 "
        "UNION ALL SELECT 1 FROM entrants WHERE person = ?1 UNION ALL SELECT 1 FROM members WHERE "
        "person = ?1 LIMIT 1",
        person);
}

bool has_approved_table(Database& database) {
    return database.value<bool>("SELECT 1 FROM summaries WHERE person > 0 LIMIT 1");
}

int count_pending(Database& database) {
    return database.value<int>("SELECT count(*) FROM summaries WHERE person = 0 AND waiting = ?",
                               Waiting::me);
}

void put_record(Database& database, const std::string& table, const Record& record) {
    for (const Tally* tally : {&record.won, &record.lost}) {
        database.run("REPLACE INTO tallies VALUES (?, ?, ?, ?, ?, ?, ?, ?)", table,
                     tally == &record.won, tally->points, tally->games, tally->gammons,
                     tally->backgammons, tally->matches, record.person);
    }
}

std::vector<Milestone> all_milestones(Database& database) {
    return select_rows<Milestone>(
        database,
        "(SELECT id, sum(games) AS games, iif(waiting = ?, changed, 0) AS closed "
        "FROM tallies JOIN summaries USING (id) WHERE is_listed GROUP BY id) WHERE games > 0 ORDER "
        "BY id",
        Waiting::nobody);
}

std::vector<Record> all_records(Database& database) {
    std::map<std::int64_t, Record> by_person;
    Query rows = database.query(
        "SELECT person, won, points, games, gammons, backgammons, matches FROM tallies");
    while (rows.next()) {
        std::int64_t person = 0;
        std::int64_t won = 0;
        Tally tally;
        for (std::int64_t* number : {&person, &won, &tally.points, &tally.games, &tally.gammons,
                                     &tally.backgammons, &tally.matches}) {
            rows.read(*number);
        }
        Record& record = by_person[person];
        record.person = person;
        (won != 0 ? record.won : record.lost) += tally;
    }
    std::vector<Record> records;
    records.reserve(by_person.size());
    for (const auto& [person, record] : by_person) records.push_back(record);
    return records;
}

}  // namespace ldb::store

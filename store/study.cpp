#include "store/study.h"

#include "base/format.h"
#include "store/rows.h"

namespace ldb::store {
namespace {

constexpr const char* kFiltered = "problems WHERE (? >> kind) & (? >> subject) & 1";

}  // namespace

std::optional<AnalysisRow> find_analysis(Database& database, const std::string& game,
                                         const std::string& method) {
    return select_row<AnalysisRow>(database, "analyses WHERE game = ? AND method = ?", game,
                                   method);
}

void put_analysis(Database& database, const AnalysisRow& row) {
    put_row(database, "analyses", row);
}

std::optional<MyGameRow> find_my_game(Database& database, const std::string& id) {
    return select_row<MyGameRow>(database, "my_games WHERE id = ?", id);
}

void put_my_game(Database& database, const MyGameRow& row) {
    put_row(database, "my_games", row);
}

void remove_my_game(Database& database, const std::string& id) {
    database.run("DELETE FROM my_games WHERE id = ?", id);
    database.run("DELETE FROM problems WHERE game = ? AND due = 0 AND NOT is_kept", id);
    database.run(
        "DELETE FROM game_records WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM problems WHERE game "
        "= ?1)",
        id);
}

std::vector<std::string> my_games_at(Database& database, const std::string& table) {
    return database.column<std::string>("SELECT id FROM my_games WHERE table_id = ?", table);
}

void visit_my_games(Database& database, const std::function<void(const MyGameRow&)>& visit) {
    visit_rows<MyGameRow>(database, visit, "my_games ORDER BY rowid");
}

std::vector<std::string> outdated_games(Database& database, int engine) {
    return database.column<std::string>("SELECT id FROM my_games WHERE engine > 0 AND engine < ?",
                                        engine);
}

int count_unrecorded_games(Database& database) {
    return database.value<int>("SELECT count(*) FROM my_games WHERE engine = 0 AND table_id = ''");
}

std::optional<GameRecordRow> find_game_record(Database& database, const std::string& id) {
    return select_row<GameRecordRow>(database, "game_records WHERE id = ?", id);
}

void put_game_record(Database& database, const GameRecordRow& row) {
    put_row(database, "game_records", row);
}

std::vector<GameRecordRow> game_records_of(Database& database, const std::string& match) {
    return select_rows<GameRecordRow>(database, "game_records WHERE match = ? ORDER BY number",
                                      match);
}

std::optional<ProblemRow> find_problem(Database& database, const Blob& position) {
    return select_row<ProblemRow>(database, "problems WHERE position = ?", position);
}

void put_problem(Database& database, const ProblemRow& row) {
    put_row(database, "problems", row);
}

void remove_problem(Database& database, const Blob& position) {
    database.run("DELETE FROM problems WHERE position = ?", position);
}

std::vector<ProblemRow> problems_from(Database& database, const std::string& game) {
    return select_rows<ProblemRow>(database, "problems WHERE game = ?", game);
}

std::vector<ProblemRow> active_problems(Database& database) {
    return select_rows<ProblemRow>(database, "problems WHERE due < ? ORDER BY played, loss DESC",
                                   kNever);
}

std::optional<ProblemRow> next_problem(Database& database, std::int64_t now, ProblemFilter filter) {
    const auto first_between = [&](std::int64_t from, std::int64_t to) {
        return select_row<ProblemRow>(
            database,
            std::string{kFiltered} +
                " AND due BETWEEN ? AND ? ORDER BY due, played DESC, loss DESC",
            filter.kinds, filter.subjects, from, to);
    };
    auto again = first_between(1, now);
    return again ? again : first_between(0, 0);
}

int count_problems_due(Database& database, std::int64_t now, ProblemFilter filter) {
    // Four times as fast, which shows in -progress.
    if (filter == ProblemFilter{})
        return database.value<int>("SELECT count(*) FROM problems WHERE due <= ?", now);
    return database.value<int>(fmt::format("SELECT count(*) FROM {} AND due <= ?", kFiltered),
                               filter.kinds, filter.subjects, now);
}

std::int64_t next_problem_time(Database& database, std::int64_t now, ProblemFilter filter) {
    return database.value<std::int64_t>(
        fmt::format("SELECT due FROM {} AND due > ? AND due < ? ORDER BY due LIMIT 1", kFiltered),
        filter.kinds, filter.subjects, now, kNever);
}

std::vector<Milestone> studied_tables(Database& database) {
    return select_rows<Milestone>(database, "studied_tables ORDER BY id");
}

void put_studied_table(Database& database, const Milestone& milestone) {
    put_row(database, "studied_tables", milestone);
}

}  // namespace ldb::store

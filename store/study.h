// The rows of the study file. Equities are in millionths.
#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "store/sqlite.h"
#include "store/tables.h"

namespace ldb::store {

// The engine's opinion of one game, whoever played it.
struct AnalysisRow {
    // A hash of its moves.
    std::string game;
    std::string method;
    int engine = 0;
    Blob moves;

    static void columns(auto& row, auto each) {
        each("game", row.game);
        each("method", row.method);
        each("engine", row.engine);
        each("moves", row.moves);
    }
};

// A game that counts as the user's own.
struct MyGameRow {
    std::string id;
    // The id of the first game of its match.
    std::string match;
    // Empty for a game from a file.
    std::string table;
    std::string opponent;
    std::int64_t played = 0;
    // A deeper analysis replaces a shallower one.
    int depth = 0;
    Blob tallies;
    // The version that made them; 0 if the file was of format 1, which kept no moves.
    int engine = 0;

    static void columns(auto& row, auto each) {
        each("id", row.id);
        each("match", row.match);
        each("table_id", row.table);
        each("opponent", row.opponent);
        each("played", row.played);
        each("depth", row.depth);
        each("tallies", row.tallies);
        each("engine", row.engine);
    }
};

// The moves of such a game, or of one that a problem was kept from.
struct GameRecordRow {
    std::string id;
    std::string match;
    // Its place in that match.
    int number = 0;
    // The user's.
    int side = 0;
    std::string sgf;

    static void columns(auto& row, auto each) {
        each("id", row.id);
        each("match", row.match);
        each("number", row.number);
        each("side", row.side);
        each("sgf", row.sgf);
    }
};

// When a retired problem is due.
inline constexpr std::int64_t kNever = std::numeric_limits<std::int64_t>::max();

// One of the user's errors, or a position that they have kept, and when to ask it again.
struct ProblemRow {
    Blob position;
    std::string game;
    int kind = 0;
    std::string made;
    std::string best;
    std::int64_t loss = 0;
    std::string opponent;
    std::int64_t played = 0;
    // Both are 0 until it has been asked.
    std::int64_t due = 0;
    std::int64_t pause = 0;
    int subject = 0;
    // By the user, so it outlasts its game.
    bool is_kept = false;
    std::string note;

    static void columns(auto& row, auto each) {
        each("position", row.position);
        each("game", row.game);
        each("kind", row.kind);
        each("made", row.made);
        each("best", row.best);
        each("loss", row.loss);
        each("opponent", row.opponent);
        each("played", row.played);
        each("due", row.due);
        each("pause", row.pause);
        each("subject", row.subject);
        each("is_kept", row.is_kept);
        each("note", row.note);
    }
};

// Each has a bit for every value of that column that is wanted.
struct ProblemFilter {
    std::int64_t kinds = -1;
    std::int64_t subjects = -1;

    bool operator==(const ProblemFilter&) const = default;
};

std::optional<AnalysisRow> find_analysis(Database& database, const std::string& game,
                                         const std::string& method);
void put_analysis(Database& database, const AnalysisRow& row);

std::optional<MyGameRow> find_my_game(Database& database, const std::string& id);
void put_my_game(Database& database, const MyGameRow& row);
// With those of its problems that have been neither asked nor kept.
void remove_my_game(Database& database, const std::string& id);
std::vector<std::string> my_games_at(Database& database, const std::string& table);
// In the order in which they were stored.
void visit_my_games(Database& database, const std::function<void(const MyGameRow&)>& visit);

// Those that an earlier version of the engine has counted, and whose moves are here.
std::vector<std::string> outdated_games(Database& database, int engine);
// Those from files whose moves are not here.
int count_unrecorded_games(Database& database);

std::optional<GameRecordRow> find_game_record(Database& database, const std::string& id);
void put_game_record(Database& database, const GameRecordRow& row);
// In their order.
std::vector<GameRecordRow> game_records_of(Database& database, const std::string& match);

std::optional<ProblemRow> find_problem(Database& database, const Blob& position);
void put_problem(Database& database, const ProblemRow& row);
void remove_problem(Database& database, const Blob& position);
std::vector<ProblemRow> problems_from(Database& database, const std::string& game);
// All but the retired ones, the oldest first.
std::vector<ProblemRow> active_problems(Database& database);
// Those that have come round again are first, and then the new ones: the latest match first, and
// its worst errors first.
std::optional<ProblemRow> next_problem(Database& database, std::int64_t now, ProblemFilter filter);
int count_problems_due(Database& database, std::int64_t now, ProblemFilter filter);
// 0 when none is waiting for its time.
std::int64_t next_problem_time(Database& database, std::int64_t now, ProblemFilter filter);

// How far each table had got when its games were last counted.
std::vector<Milestone> studied_tables(Database& database);
void put_studied_table(Database& database, const Milestone& milestone);

}  // namespace ldb::store

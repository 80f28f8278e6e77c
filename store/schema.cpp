#include "store/schema.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>

#include "base/files.h"
#include "base/printable.h"

namespace ldb::store {
namespace {

// "ldb2", which SQLite keeps in the file's header.
constexpr std::string_view kApplicationMark = "ldb2";
constexpr std::int64_t kApplicationId = 0x6C646232;
constexpr std::size_t kApplicationIdOffset = 68;

// A file this small is checked on every run; a larger one, before each backup.
constexpr std::int64_t kPagesCheckedOnOpening = 512;

// Element n takes a file from version n to n + 1. A released element never changes.
constexpr std::array kMigrations{R"(
CREATE TABLE facts (name TEXT PRIMARY KEY, value BLOB NOT NULL) STRICT;
INSERT INTO facts VALUES ('lineage', randomblob(16));

CREATE TABLE people (
    id INTEGER PRIMARY KEY, alias TEXT NOT NULL, name TEXT NOT NULL, address TEXT NOT NULL,
    my_address TEXT NOT NULL, key TEXT NOT NULL, new_address TEXT NOT NULL,
    moved_at INTEGER NOT NULL, my_move BLOB NOT NULL
) STRICT;
CREATE INDEX people_by_key ON people (key);
CREATE INDEX people_by_alias ON people (alias COLLATE NOCASE);

CREATE TABLE tables (
    id TEXT PRIMARY KEY, opponent INTEGER NOT NULL, side INTEGER NOT NULL,
    person INTEGER NOT NULL, my_address TEXT NOT NULL, title TEXT NOT NULL, level INTEGER NOT NULL,
    created INTEGER NOT NULL, rolled INTEGER NOT NULL, wants_last INTEGER NOT NULL,
    disputed INTEGER NOT NULL, wake_at INTEGER NOT NULL, reminders INTEGER NOT NULL,
    answers_since INTEGER NOT NULL, answers INTEGER NOT NULL, reported INTEGER NOT NULL,
    audited INTEGER NOT NULL, guest_told INTEGER NOT NULL, guest_autoroll INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX tables_by_wake ON tables (wake_at) WHERE wake_at > 0;
CREATE INDEX tables_by_title ON tables (title COLLATE NOCASE) WHERE title != '';

CREATE TABLE packets (
    serial INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, table_id TEXT NOT NULL,
    standing INTEGER NOT NULL, seq INTEGER NOT NULL, bytes BLOB NOT NULL
) STRICT;
CREATE INDEX packets_by_table ON packets (table_id, standing, seq);

CREATE TABLE summaries (
    id TEXT PRIMARY KEY, person INTEGER NOT NULL, label TEXT NOT NULL, waiting INTEGER NOT NULL,
    unseen INTEGER NOT NULL, changed INTEGER NOT NULL, status TEXT NOT NULL, verbs TEXT NOT NULL,
    dice TEXT NOT NULL, position TEXT NOT NULL, cube INTEGER NOT NULL, my_score INTEGER NOT NULL,
    their_score INTEGER NOT NULL, match_length INTEGER NOT NULL, opponent INTEGER NOT NULL,
    guest_verbs TEXT NOT NULL, guest_dice TEXT NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX summaries_by_person ON summaries (person, waiting);

CREATE TABLE tallies (
    id TEXT NOT NULL, won INTEGER NOT NULL, points INTEGER NOT NULL, games INTEGER NOT NULL,
    gammons INTEGER NOT NULL, backgammons INTEGER NOT NULL, matches INTEGER NOT NULL,
    person INTEGER NOT NULL, PRIMARY KEY (id, won)
) STRICT, WITHOUT ROWID;

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT, table_id TEXT NOT NULL, person INTEGER NOT NULL,
    recipient TEXT NOT NULL, sender TEXT NOT NULL, subject TEXT NOT NULL, text TEXT NOT NULL,
    html TEXT NOT NULL, automatic INTEGER NOT NULL, created INTEGER NOT NULL,
    attempts INTEGER NOT NULL, next_try INTEGER NOT NULL
) STRICT;

CREATE TABLE notices (
    id INTEGER PRIMARY KEY AUTOINCREMENT, kind INTEGER NOT NULL, text TEXT NOT NULL
) STRICT;
CREATE TABLE marks (mark TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;
CREATE TABLE annotations (
    table_id TEXT NOT NULL, game INTEGER NOT NULL, move INTEGER NOT NULL,
    private INTEGER NOT NULL, text TEXT NOT NULL, PRIMARY KEY (table_id, game, move, private)
) STRICT, WITHOUT ROWID;
)"};

constexpr auto kVersion = static_cast<std::int64_t>(kMigrations.size());

std::int64_t version_of(Database& database) {
    return database.value<std::int64_t>("PRAGMA user_version");
}

void check_is_ours(Database& database) {
    const auto pages = database.value<std::int64_t>("PRAGMA page_count");
    if (pages > 0 && database.value<std::int64_t>("PRAGMA application_id") != kApplicationId) {
        throw std::runtime_error{fmt::format(
            "{} is another program's database and was left as it is; set gamefile to another name",
            database.path())};
    }
    if (version_of(database) > kVersion) {
        throw std::runtime_error{fmt::format(
            "{} was written by a newer ldb and was left as it is; upgrade ldb", database.path())};
    }
    if (pages <= kPagesCheckedOnOpening) check_soundness(database);
}

void migrate(Database& database) {
    Transaction transaction{database};
    // Read again: another process may have done the work while we waited.
    for (std::int64_t version = version_of(database); version < kVersion; ++version) {
        database.run_script(kMigrations.at(static_cast<std::size_t>(version)));
    }
    database.run_script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                    kApplicationId, kVersion));
    transaction.commit();
}

}  // namespace

bool is_sqlite_file(std::string_view start) {
    return start.starts_with("SQLite format 3");
}

bool is_game_file(std::string_view start) {
    return is_sqlite_file(start) && start.size() > kApplicationIdOffset &&
           start.substr(kApplicationIdOffset).starts_with(kApplicationMark);
}

Database open_game_file(const std::string& path) {
    // Made here so that it is private. Not by opening it: closing any descriptor of a file drops
    // the locks that SQLite holds on it for this whole process.
    if (path != ":memory:") mknod(path.c_str(), S_IFREG | S_IRUSR | S_IWUSR, 0);
    // SQLite takes a file of one byte for an empty database, and would write over it.
    if (const auto status = status_of(path); status && status->size == 1) {
        throw Damaged{"file is not a database"};
    }
    Database database{path};
    {
        const Transaction reading{database, Transaction::Purpose::read};
        check_is_ours(database);
    }
    // The default rollback journal keeps everything in the one file that people copy. EXTRA makes
    // a commit survive a power cut, which matters because mail follows it at once.
    database.run_script("PRAGMA synchronous = EXTRA; PRAGMA secure_delete = ON");
    if (version_of(database) < kVersion) migrate(database);
    return database;
}

void check_soundness(Database& database) {
    const auto verdict = database.value<std::string>("PRAGMA quick_check(1)");
    if (verdict != "ok") throw Damaged{printable(verdict.substr(verdict.rfind('\n') + 1))};
}

std::int64_t change_count(Database& database) {
    return database.value<std::int64_t>("PRAGMA data_version");
}

}  // namespace ldb::store

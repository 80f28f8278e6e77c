#include "store/schema.h"

#include <fcntl.h>

#include <cerrno>

#include "base/files.h"
#include "base/format.h"
#include "base/printable.h"
#include "store/migrations.h"

namespace ldb::store {
namespace {

// One of ldb's two kinds of database.
struct FileKind {
    // Four letters, which SQLite keeps in the file's header.
    std::int64_t application_id;
    std::span<const char* const> steps;
    // The setting that names it.
    std::string_view setting;

    [[nodiscard]] std::int64_t latest_version() const { return std::ssize(steps); }
};

FileKind game_file() {
    return {0x6C646232, migrations(), "gamefile"};
}

FileKind study_file() {
    return {0x6C646273, study_migrations(), "studyfile"};
}

// The game file's id.
constexpr std::string_view kApplicationMark = "ldb2";
constexpr std::size_t kApplicationIdOffset = 68;

// A file this small is checked on every run; a larger one, before each backup.
constexpr std::int64_t kPagesCheckedOnOpening = 512;

std::int64_t version_of(Database& database) {
    return database.value<std::int64_t>("PRAGMA user_version");
}

void check_is_ours(Database& database, const FileKind& kind) {
    const auto pages = database.value<std::int64_t>("PRAGMA page_count");
    if (pages > 0 && database.value<std::int64_t>("PRAGMA application_id") != kind.application_id) {
        throw std::runtime_error{fmt::format(
            "{} is another program's database and was left as it is; set {} to another name",
            database.path(), kind.setting)};
    }
    if (version_of(database) > kind.latest_version()) {
        throw std::runtime_error{fmt::format(
            "{} was written by a newer ldb and was left as it is; upgrade ldb", database.path())};
    }
    if (version_of(database) < 0) throw Damaged{"its format has a negative number"};
    if (pages <= kPagesCheckedOnOpening) check_soundness(database);
}

// SQLite would make it with the umask's permissions. A file that is already there must not be
// opened: closing any descriptor of it drops the locks that SQLite holds for this whole process.
void make_private_file(const std::string& path) {
    const Descriptor made{open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600)};
    if (!made && errno != EEXIST) throw std::runtime_error{system_error(path).message};
}

void migrate(Database& database, const FileKind& kind,
             const std::function<void()>& before_upgrade) {
    Transaction transaction{database};
    // Read again: another process may have done the work while we waited.
    const std::int64_t found = version_of(database);
    if (found > 0 && found < kind.latest_version() && before_upgrade) before_upgrade();
    for (std::int64_t version = found; version < kind.latest_version(); ++version) {
        database.run_script(kind.steps[static_cast<std::size_t>(version)]);
    }
    database.run_script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                    kind.application_id, kind.latest_version()));
    transaction.commit();
}

Database open_as_it_is(const std::string& path, const FileKind& kind) {
    if (path != ":memory:") make_private_file(path);
    // SQLite takes a file of one byte for an empty database, and would write over it.
    if (const auto status = status_of(path); status && status->size == 1) {
        throw Damaged{"file is not a database"};
    }
    Database database{path};
    {
        const Transaction reading{database, Transaction::Purpose::read};
        check_is_ours(database, kind);
    }
    // The default rollback journal keeps everything in the one file that people copy. EXTRA makes
    // a commit survive a power cut, which matters because mail follows it at once. On macOS it
    // takes fullfsync as well.
    database.run_script(
        "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON");
    return database;
}

}  // namespace

bool is_sqlite_file(std::string_view start) {
    return start.starts_with("SQLite format 3");
}

bool is_game_file(std::string_view start) {
    return is_sqlite_file(start) && start.size() > kApplicationIdOffset &&
           start.substr(kApplicationIdOffset).starts_with(kApplicationMark);
}

Database open_game_file(const std::string& path, const std::function<void()>& before_upgrade) {
    Database database = open_as_it_is(path, game_file());
    if (version_of(database) < game_file().latest_version())
        migrate(database, game_file(), before_upgrade);
    return database;
}

Database open_without_upgrading(const std::string& path) {
    Database database = open_as_it_is(path, game_file());
    if (version_of(database) == game_file().latest_version()) return database;
    Database copy{":memory:"};
    database.copy_to(copy);
    migrate(copy, game_file(), {});
    return copy;
}

Database open_study_file(const std::string& path) {
    Database database = open_as_it_is(path, study_file());
    // No mail depends on it, so a power cut may lose the last commit.
    database.run_script("PRAGMA synchronous = NORMAL; PRAGMA fullfsync = OFF");
    if (version_of(database) < study_file().latest_version()) migrate(database, study_file(), {});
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

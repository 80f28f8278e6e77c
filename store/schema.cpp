#include "store/schema.h"

#include <fcntl.h>

#include <cerrno>

#include "base/files.h"
#include "base/format.h"
#include "base/printable.h"
#include "store/migrations.h"

namespace ldb::store {
namespace {

// "ldb2", which SQLite keeps in the file's header.
constexpr std::string_view kApplicationMark = "ldb2";
constexpr std::int64_t kApplicationId = 0x6C646232;
constexpr std::size_t kApplicationIdOffset = 68;

// A file this small is checked on every run; a larger one, before each backup.
constexpr std::int64_t kPagesCheckedOnOpening = 512;

std::int64_t latest_version() {
    return std::ssize(migrations());
}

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
    if (version_of(database) > latest_version()) {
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

void migrate(Database& database, const std::function<void()>& before_upgrade) {
    Transaction transaction{database};
    // Read again: another process may have done the work while we waited.
    const std::int64_t found = version_of(database);
    if (found > 0 && found < latest_version() && before_upgrade) before_upgrade();
    for (std::int64_t version = found; version < latest_version(); ++version) {
        database.run_script(migrations()[static_cast<std::size_t>(version)]);
    }
    database.run_script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                    kApplicationId, latest_version()));
    transaction.commit();
}

Database open_as_it_is(const std::string& path) {
    if (path != ":memory:") make_private_file(path);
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
    Database database = open_as_it_is(path);
    if (version_of(database) < latest_version()) migrate(database, before_upgrade);
    return database;
}

Database open_without_upgrading(const std::string& path) {
    Database database = open_as_it_is(path);
    if (version_of(database) == latest_version()) return database;
    Database copy{":memory:"};
    database.copy_to(copy);
    migrate(copy, {});
    return copy;
}

void check_soundness(Database& database) {
    const auto verdict = database.value<std::string>("PRAGMA quick_check(1)");
    if (verdict != "ok") throw Damaged{printable(verdict.substr(verdict.rfind('\n') + 1))};
}

std::int64_t change_count(Database& database) {
    return database.value<std::int64_t>("PRAGMA data_version");
}

}  // namespace ldb::store

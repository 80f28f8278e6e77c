#include "store/backup.h"

#include <cstdio>
#include <cstdlib>

#include "base/files.h"
#include "store/facts.h"
#include "store/schema.h"

namespace ldb::store {
namespace {

constexpr std::int64_t kSecondsBetweenBackups = 24 * 60 * 60;

bool is_copy_of(Database& database, const std::string& path) {
    try {
        Database copy{path};
        const Fact<std::string> lineage{"lineage"};
        return fact(copy, lineage) == fact(database, lineage);
    } catch (const std::runtime_error&) {
        return false;
    }
}

}  // namespace

Result<std::string> back_up_if_due(Database& database, const std::string& path, std::int64_t now) {
    const auto old = status_of(path);
    // A time that is still to come was written by a wrong clock.
    if (old && std::abs(now - old->modified_ns / 1'000'000'000) < kSecondsBetweenBackups) {
        return std::string{};
    }
    if (old && old->kind != FileStatus::Kind::file) return Error{path + ": not a plain file"};
    if (old == status_of(database.path())) return Error{path + ": this is the game file itself"};
    check_soundness(database);

    auto draft = TemporaryFile::create(path, "");
    if (!draft) return draft.error();
    try {
        Database copy{draft->path()};
        copy.run_script("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF");
        database.copy_to(copy);
    } catch (const std::runtime_error& failure) {
        return Error{failure.what()};
    }
    std::string aside;
    if (old && !is_copy_of(database, path)) {
        aside = path + '.' + std::to_string(now);
        if (std::rename(path.c_str(), aside.c_str()) != 0) return system_error(aside);
    }
    if (const Status kept = draft->keep_as(path); !kept) return kept.error();
    return aside;
}

}  // namespace ldb::store

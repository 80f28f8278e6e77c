#include "app/home/game_file.h"

#include <stdexcept>

#include "app/home/locks.h"
#include "app/home/people_file.h"
#include "base/files.h"
#include "base/format.h"
#include "store/schema.h"

namespace ldb::app {
namespace {

// An older ldb that has the file open would go on running, and fail at everything.
void check_nothing_runs(const Settings& settings) {
    if (lock_screen(settings) && lock_daemon(settings)) return;
    throw std::runtime_error{
        fmt::format("{} must be brought up to date for this ldb, and an older one is using it; "
                    "stop its daemon or close its screen, and try again",
                    settings.game_file)};
}

bool has_game_file(const Settings& settings) {
    const auto status = status_of(settings.game_file);
    return status && status->size > 0;
}

}  // namespace

store::Database open_for_writing(const Settings& settings) {
    return store::open_game_file(settings.game_file, [&] { check_nothing_runs(settings); });
}

Result<store::Database> open_for_reading(const Settings& settings) {
    auto database =
        store::open_without_upgrading(has_game_file(settings) ? settings.game_file : ":memory:");
    if (const Status read = read_people_file(database, settings.people_file); !read) {
        return read.error();
    }
    return database;
}

std::string damage_advice(const Settings& settings, const store::Damaged& damage) {
    const std::string what =
        fmt::format("{} is damaged or is not an ldb game file ({}). It was left as it is.\n",
                    settings.game_file, damage.what());
    if (!status_of(settings.backup_file)) {
        return what + fmt::format(
                          "There is no backup at {}. Move the file away, or set gamefile to "
                          "another name; then ldb -reconstruct rebuilds your tables from an "
                          "opponent's ldb -dump.",
                          settings.backup_file);
    }
    return what +
           fmt::format(
               "To go on from the backup:\n  mv \"{0}\" \"{0}.damaged\"\n"
               "  cp \"{1}\" \"{0}\"\n  ldb -read\n"
               "Later moves come back from your mailbox and from your opponents' ldb.\n"
               "Without the folder setting, a table begun since the backup needs ldb -reconstruct.",
               settings.game_file, settings.backup_file);
}

bool is_game_file_lost(const Settings& settings) {
    return !has_game_file(settings) && status_of(settings.backup_file);
}

std::string loss_advice(const Settings& settings) {
    return fmt::format(
        "your game file was missing or empty. To go on from the backup: cp \"{}\" \"{}\"",
        settings.backup_file, settings.game_file);
}

}  // namespace ldb::app

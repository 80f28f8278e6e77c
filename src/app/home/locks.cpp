#include "app/home/locks.h"

#include "base/format.h"
#include "store/lock.h"

namespace ldb::app {
namespace {

Result<Descriptor> lock_or(const std::string& path, std::chrono::seconds patience,
                           std::string refusal) {
    auto lock = store::take_lock(path, patience);
    if (!lock) return Error{std::move(refusal)};
    return std::move(*lock);
}

}  // namespace

Result<Descriptor> lock_screen(const Settings& settings) {
    return lock_or(settings.lock_file, {},
                   fmt::format("another ldb screen is already open (it holds the lock {})",
                               settings.lock_file));
}

Result<Descriptor> lock_daemon(const Settings& settings) {
    return lock_or(settings.lock_file + ".daemon", {}, "another ldb -daemon is already running");
}

Result<Descriptor> lock_sending(const Settings& settings) {
    return lock_or(settings.lock_file + ".send", settings.patience,
                   "another ldb is busy sending; the mail stays in the outbox for the next run");
}

}  // namespace ldb::app

#include "mail/local/folder_watch.h"

#include <unistd.h>
#if __has_include(<sys/inotify.h>)
#include <sys/inotify.h>
#endif

#include <algorithm>
#include <array>
#include <cstring>

#include "mail/local/maildir.h"
#include "mail/local/paths.h"
#include "mail/scan/cursor.h"

namespace ldb::mail {
namespace {

#if __has_include(<sys/inotify.h>)

Descriptor start_inotify() {
    return Descriptor{inotify_init1(IN_NONBLOCK | IN_CLOEXEC)};
}

int add_watch(const Descriptor& inotify, const std::string& path) {
    return inotify_add_watch(inotify.number(), path.c_str(),
                             IN_CREATE | IN_MODIFY | IN_MOVED_TO | IN_MOVE_SELF | IN_DELETE_SELF);
}

// The watches that have had events; -1 stands for events that were lost.
std::set<int> take_events(const Descriptor& inotify) {
    std::set<int> watches;
    std::array<char, 16384> buffer;
    const ssize_t size = read(inotify.number(), buffer.data(), buffer.size());
    for (std::size_t at = 0; static_cast<ssize_t>(at) < size;) {
        inotify_event event{};
        std::memcpy(&event, buffer.data() + at, sizeof event);
        watches.insert(event.wd);
        at += sizeof event + event.len;
    }
    return watches;
}

#else

Descriptor start_inotify() {
    return {};
}
int add_watch(const Descriptor& /*inotify*/, const std::string& /*path*/) {
    return -1;
}
std::set<int> take_events(const Descriptor& /*inotify*/) {
    return {};
}

#endif

}  // namespace

FolderWatch::FolderWatch(std::vector<std::string> locations, Method method)
    : locations_{std::move(locations)} {
    if (method == Method::inotify && !locations_.empty()) inotify_ = start_inotify();
    surveyed_ = survey();
}

bool FolderWatch::has_changed() {
    const bool has_maildir_event = drain_events();
    const std::uint64_t before = std::exchange(surveyed_, survey());
    return has_maildir_event || surveyed_ != before;
}

bool FolderWatch::drain_events() {
    if (!inotify_) return false;
    const std::set<int> watches = take_events(inotify_);
    return std::ranges::any_of(
        watches, [this](int one) { return one < 0 || maildir_watches_.contains(one); });
}

int FolderWatch::watch(const std::string& path) {
    const int added = inotify_ ? add_watch(inotify_, path) : -1;
    if (added < 0) sees_everything_ = false;
    return added;
}

// Watches the nearest folder that exists, and all that the rest of the location leads to from it.
void FolderWatch::watch_way_to(const std::string& location) {
    const std::string folder = folder_of(location);
    if (!is_folder(folder)) {
        watch_way_to(folder);
    } else {
        watch(folder);
    }
    // A file is watched too, since it may be a link to one elsewhere.
    for (const std::string& path : expand(location)) {
        const auto status = status_of(path);
        if (status && status->kind != FileStatus::Kind::special) watch(path);
    }
}

// Watches are set before the files are looked at, so that no change can fall between the two.
std::uint64_t FolderWatch::survey() {
    sees_everything_ = true;
    maildir_watches_.clear();
    CursorWriter state;
    for (const std::string& location : locations_) {
        watch_way_to(location);
        const auto mailboxes = find_mailboxes(location);
        if (!mailboxes) continue;
        for (const auto& [path, status] : *mailboxes) {
            if (status.kind == FileStatus::Kind::file) state.add(fingerprint(status));
            if (status.kind != FileStatus::Kind::folder) continue;
            for (const std::string_view name : kMaildirFolders) {
                const std::string folder = path + std::string{name};
                if (is_folder(folder)) maildir_watches_.insert(watch(folder));
                state.add(fingerprint(status_of(folder).value_or(FileStatus{})));
            }
        }
    }
    return fingerprint(state.take());
}

}  // namespace ldb::mail

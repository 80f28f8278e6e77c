// Notices changes to mail on this machine: at once with inotify, and otherwise when asked.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "base/files.h"

namespace ldb::mail {

class FolderWatch {
public:
    enum class Method { inotify, polling };

    FolderWatch(std::vector<std::string> locations, Method method);

    // Readable when `has_changed` is worth asking; -1 if there is no such thing.
    [[nodiscard]] int descriptor() const { return inotify_.number(); }
    // False if some change would not make the descriptor readable.
    [[nodiscard]] bool sees_everything() const { return sees_everything_; }
    // Since construction or the last call.
    bool has_changed();

private:
    bool drain_events();
    int watch(const std::string& path);
    void watch_way_to(const std::string& location);
    std::uint64_t survey();

    std::vector<std::string> locations_;
    Descriptor inotify_;
    // Any event in these is mail. One elsewhere is only a reason to look.
    std::set<int> maildir_watches_;
    bool sees_everything_ = false;
    std::uint64_t surveyed_ = 0;
};

}  // namespace ldb::mail

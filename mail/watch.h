// Sleeps until mail may have arrived.
#pragma once

#include <chrono>
#include <thread>
#include <vector>

#include "base/wakeup.h"
#include "mail/local/folder_watch.h"
#include "mail/mailbox.h"

namespace ldb::mail {

// Make one before the first scan, and scan after each true `wait`: then nothing is missed.
// Each IMAP source has a thread, which reconnects for as long as the watcher lasts. It reports no
// errors, since a scan meets the same ones.
class Watcher {
public:
    explicit Watcher(const std::vector<Source>& sources,
                     FolderWatch::Method method = FolderWatch::Method::inotify);
    Watcher(const Watcher&) = delete;
    Watcher& operator=(const Watcher&) = delete;
    ~Watcher();

    // True if a source may have changed since construction or the last true result; connecting to
    // a server counts. False after `timeout`, or once `wake_descriptor` (-1 for none) is readable.
    bool wait(std::chrono::milliseconds timeout, int wake_descriptor);

private:
    void follow(const Source& server) const;

    FolderWatch folders_;
    std::chrono::steady_clock::time_point last_survey_ = std::chrono::steady_clock::now();
    Wakeup news_;
    Wakeup stop_;
    std::vector<std::thread> threads_;
};

}  // namespace ldb::mail

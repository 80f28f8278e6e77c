#include "mail/watch.h"

#include <poll.h>

#include <algorithm>
#include <array>

#include "mail/imap/session.h"
#include "mail/limits.h"
#include "mail/local/workers.h"

namespace ldb::mail {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;

std::vector<std::string> local_locations(const std::vector<Source>& sources) {
    std::vector<std::string> locations;
    for (const Source& source : sources) {
        if (!is_imap_url(source.location)) locations.push_back(source.location);
    }
    return locations;
}

int milliseconds_until(Clock::time_point moment) {
    const milliseconds left = std::chrono::ceil<milliseconds>(moment - Clock::now());
    return static_cast<int>(std::max(left, milliseconds{0}).count());
}

}  // namespace

Watcher::Watcher(const std::vector<Source>& sources, FolderWatch::Method method)
    : folders_{local_locations(sources), method} {
    for (Source source : sources) {
        if (!is_imap_url(source.location)) continue;
        source.login.cancel_descriptor = stop_.descriptor();
        threads_.push_back(start_thread([this, source] { follow(source); }));
    }
}

Watcher::~Watcher() {
    stop_.signal();
    for (std::thread& thread : threads_) thread.join();
}

void Watcher::follow(const Source& server) const {
    // A server that accepts us and then hangs up must not be called in a tight loop either.
    constexpr std::chrono::seconds kSoundConnection{5};
    pollfd stop{stop_.descriptor(), POLLIN, 0};
    for (milliseconds pause = kFirstReconnectPause;;
         pause = std::min(2 * pause, kLongestReconnectPause)) {
        if (auto session = ImapSession::open(server);
            session && session->open_mailbox(mailbox_of(server))) {
            const Clock::time_point opened = Clock::now();
            news_.signal();
            session->idle([this] { news_.signal(); });
            if (Clock::now() - opened > kSoundConnection) pause = kFirstReconnectPause;
        }
        if (poll(&stop, 1, static_cast<int>(pause.count())) > 0) return;
    }
}

bool Watcher::wait(milliseconds timeout, int wake_descriptor) {
    constexpr milliseconds kAsGoodAsForever = std::chrono::years{10};
    const Clock::time_point deadline =
        Clock::now() + std::clamp(timeout, milliseconds{0}, kAsGoodAsForever);
    do {
        const Clock::time_point next_survey =
            last_survey_ + (folders_.sees_everything() ? kPollWithInotify : kPollWithoutInotify);
        std::array<pollfd, 3> watched{{{wake_descriptor, POLLIN, 0},
                                       {news_.descriptor(), POLLIN, 0},
                                       {folders_.descriptor(), POLLIN, 0}}};
        const auto& [wake, news, folders] = watched;
        poll(watched.data(), watched.size(), milliseconds_until(std::min(deadline, next_survey)));
        if (wake.revents != 0) return false;
        if (news.revents != 0 && news_.clear()) return true;
        if (folders.revents != 0 || Clock::now() >= next_survey) {
            last_survey_ = Clock::now();
            if (folders_.has_changed()) return true;
        }
    } while (Clock::now() < deadline);
    return false;
}

}  // namespace ldb::mail

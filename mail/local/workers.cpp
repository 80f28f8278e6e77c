#include "mail/local/workers.h"

#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <future>
#include <vector>

namespace ldb::mail {
namespace {

// A new thread inherits the mask of the one that starts it.
class SignalsBlocked {
public:
    SignalsBlocked() {
        sigset_t all;
        sigfillset(&all);
        pthread_sigmask(SIG_SETMASK, &all, &before_);
    }
    SignalsBlocked(const SignalsBlocked&) = delete;
    SignalsBlocked& operator=(const SignalsBlocked&) = delete;
    ~SignalsBlocked() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

private:
    sigset_t before_{};
};

}  // namespace

void Window::open(const Descriptor& file, std::uint64_t offset) {
    if (!bytes_) bytes_ = std::make_unique_for_overwrite<Storage>();
    begin_ = end_ = offset % kPage;
    offset_ = offset;
    file_ = file.number();
    failure_ = 0;
}

bool Window::extend(std::size_t count) {
    if (const std::size_t shift = begin_ - begin_ % kPage; shift > 0) {
        std::memmove(bytes_->data() + begin_ - shift, bytes_->data() + begin_, end_ - begin_);
        begin_ -= shift;
        end_ -= shift;
    }
    const std::size_t wanted = end_ + count;
    while (end_ < std::min(wanted, kCapacity)) {
        const ssize_t got = pread(file_, bytes_->data() + end_, std::min(wanted, kCapacity) - end_,
                                  static_cast<off_t>(offset_ + (end_ - begin_)));
        if (got < 0 && errno == EINTR) continue;
        if (got < 0) failure_ = errno;
        if (got <= 0) break;
        end_ += static_cast<std::size_t>(got);
    }
    return end_ == wanted;
}

void Window::drop(std::size_t count) {
    begin_ += count;
    offset_ += count;
}

void share_out(std::size_t count, const Delivery& delivery,
               const std::function<void(std::size_t, Worker&)>& run) {
    if (count == 0) return;
    std::atomic<std::size_t> next = 0;
    const auto help = [&] {
        Worker worker{delivery.filter()};
        for (std::size_t task = next++; task < count; task = next++) run(task, worker);
    };
    // A future waits for its thread when destroyed, and carries its exception here.
    std::vector<std::future<void>> helpers;
    for (unsigned threads = 1; threads < kMostScanThreads && threads < count; ++threads) {
        const SignalsBlocked blocked;
        helpers.push_back(std::async(std::launch::async | std::launch::deferred, help));
    }
    Worker worker{delivery.filter()};
    for (std::size_t task = next++; task < count; task = next++) {
        delivery.report_progress(task, count);
        run(task, worker);
    }
    for (std::future<void>& helper : helpers) helper.get();
    delivery.report_progress(count, count);
}

std::thread start_thread(std::function<void()> run) {
    const SignalsBlocked blocked;
    return std::thread{std::move(run)};
}

}  // namespace ldb::mail

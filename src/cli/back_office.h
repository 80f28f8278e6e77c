// Moves the mail on another thread while a screen is open, so that no key waits for a server.
#pragma once

#include <atomic>
#include <mutex>
#include <thread>

#include "app/courier.h"

namespace ldb::cli {

class BackOffice {
public:
    BackOffice(const app::Settings& settings, bool reads_mail);
    BackOffice(const BackOffice&) = delete;
    BackOffice& operator=(const BackOffice&) = delete;
    // A mail that is cut off stays in the outbox.
    ~BackOffice();

    void send_now() const { doorbell_.ring(); }
    app::Problems take_problems();

private:
    void work(const app::Settings& settings, bool reads_mail);
    void report(const app::Problems& problems);

    Doorbell doorbell_;
    Doorbell cancel_;
    std::atomic<bool> is_closing_ = false;
    std::mutex mutex_;
    app::Problems problems_;
    std::string last_problem_;
    std::thread thread_;
};

}  // namespace ldb::cli

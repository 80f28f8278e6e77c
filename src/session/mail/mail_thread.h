// Moves the mail on another thread while a screen is open, so that no key waits for a server.
#pragma once

#include <atomic>
#include <mutex>
#include <thread>

#include "session/mail/mail_loop.h"

namespace ldb::session {

class MailThread {
public:
    // It takes over the mail from that workspace, for as long as it lives.
    MailThread(app::Workspace& workspace, bool reads_mail);
    MailThread(const MailThread&) = delete;
    MailThread& operator=(const MailThread&) = delete;
    // A mail that is cut off stays in the outbox.
    ~MailThread();

    void send_now() const { wakeup_.signal(); }
    app::Problems take_problems();

private:
    void work(const app::Settings& settings, mail::Login login, bool reads_mail);
    void report(const app::Problems& problems);

    Wakeup wakeup_;
    Wakeup cancel_;
    std::atomic<bool> is_closing_ = false;
    std::mutex mutex_;
    app::Problems problems_;
    std::string last_problem_;
    std::thread thread_;
};

}  // namespace ldb::session

#include "session/mail_thread.h"

namespace ldb::session {

MailThread::MailThread(const app::Settings& settings, bool reads_mail)
    : thread_{[this, settings, reads_mail] { work(settings, reads_mail); }} {}

MailThread::~MailThread() {
    is_closing_ = true;
    cancel_.signal();
    wakeup_.signal();
    thread_.join();
}

app::Problems MailThread::take_problems() {
    const std::lock_guard lock{mutex_};
    return std::exchange(problems_, {});
}

void MailThread::work(const app::Settings& settings, bool reads_mail) {
    try {
        const auto workspace = app::Workspace::open(settings, cancel_.descriptor());
        if (!workspace) return report({workspace.error().message});
        run_mail_loop(**workspace, wakeup_,
                      {reads_mail, [this](const app::Problems& problems) { report(problems); },
                       [this] { return is_closing_.load(); }});
    } catch (const std::exception& failure) {
        report({std::string{"mail has stopped until ldb is started again: "} + failure.what()});
    }
}

void MailThread::report(const app::Problems& problems) {
    const std::lock_guard lock{mutex_};
    // Each retry would otherwise say the same again.
    if (!problems.empty() && problems.front() != last_problem_) {
        problems_.insert(problems_.end(), problems.begin(), problems.end());
    }
    last_problem_ = problems.empty() ? "" : problems.front();
}

}  // namespace ldb::session

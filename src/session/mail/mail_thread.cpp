#include "session/mail/mail_thread.h"

namespace ldb::session {

MailThread::MailThread(app::Workspace& workspace, bool reads_mail)
    : thread_{[this, settings = workspace.client().settings, login = workspace.account().login(),
               reads_mail] { work(settings, login, reads_mail); }} {
    workspace.account().mailboxes().hang_up();
}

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

void MailThread::work(const app::Settings& settings, mail::Login login, bool reads_mail) {
    login.cancel_descriptor = cancel_.descriptor();
    try {
        const Status ran = run_mail_loop(
            settings, login, wakeup_,
            {.reads_mail = reads_mail,
             .report = [this](app::Client&, const app::Problems& problems) { report(problems); },
             .should_stop = [this] { return is_closing_.load(); }});
        if (!ran) report({ran.error().message});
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

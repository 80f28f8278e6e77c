// `ldb -daemon`: the mail loop, with signals, a log and notifycmd.

#include <atomic>
#include <csignal>

#include "app/home/locks.h"
#include "base/duration.h"
#include "base/format.h"
#include "base/shell.h"
#include "cli/commands/commands.h"
#include "cli/console/console.h"
#include "session/mail/mail_loop.h"
#include "session/study/study_thread.h"
#include "session/tables/overview.h"
#include "session/tables/viewing.h"

namespace ldb::cli {
namespace {

// Lets signals wake the mail loop for as long as it lives.
class Signals {
public:
    Signals() {
        listener.store(this);
        for (const int number : kHandled) std::signal(number, hear);
    }
    Signals(const Signals&) = delete;
    Signals& operator=(const Signals&) = delete;
    ~Signals() {
        for (const int number : kHandled) std::signal(number, SIG_IGN);
        listener.store(nullptr);
    }

    Wakeup wakeup;
    // Cuts short any wait for a server or a command.
    Wakeup cancel;
    std::atomic<bool> must_stop = false;

private:
    static constexpr std::array kHandled{SIGTERM, SIGINT, SIGHUP};

    static void hear(int number) {
        Signals* self = listener.load();
        if (number != SIGHUP) {
            self->must_stop = true;
            self->cancel.signal();
        }
        self->wakeup.signal();
    }

    // A signal handler is given nothing else to go by.
    static inline std::atomic<Signals*> listener = nullptr;
};

class Reporter {
public:
    explicit Reporter(int cancel_descriptor) : cancel_descriptor_{cancel_descriptor} {}

    void operator()(app::Client& client, const app::Problems& problems) {
        warn_all(problems);
        try {
            for (const words::Told& notice : log_.take_new(client)) warn(notice.text);
            for (const std::string& id : std::exchange(client.newly_waiting, {}))
                notify(client, id);
        } catch (const std::runtime_error& failure) {
            warn(failure.what());
        }
    }

private:
    void notify(app::Client& client, const std::string& id) {
        const app::Settings& settings = client.settings;
        if (settings.notify_command.empty()) return;
        const auto table = session::Overview{client}.table(id);
        if (!table || table->waiting != app::Waiting::me) return;
        std::string status = session::status_of(*table);
        if (const app::Timing& timing = table->timing;
            timing.is_my_last_chance() && timing.may_end_at > timing.now)
            status += ": move within " + describe_duration(*timing.may_end_at - timing.now);
        const auto done = run_captured(
            {settings.notify_command,
             settings.home,
             {{"LDB_GAME", id}, {"LDB_OPPONENT", table->opponent}, {"LDB_STATUS", status}}},
            settings.patience, cancel_descriptor_);
        if (!done) warn("notifycmd " + done.error().message);
    }

    int cancel_descriptor_;
    words::NoticeLog log_;
};

Result<app::Settings> daemon_settings(const Options& options) {
    auto settings = load_settings();
    if (!settings) return settings;
    if (const Status ready = check_mail_settings(*settings); !ready) return ready.error();
    if (const auto level = options.value("level")) settings->level = *app::parse_level(*level);
    return settings;
}

// Until a signal comes.
Status serve(const app::Settings& settings, Signals& signals) {
    // An older game file is brought up to date only while no daemon holds the lock.
    if (const auto opened = app::Workspace::open(settings); !opened) return opened.error();
    const auto lock = lock_daemon(settings);
    if (!lock) return lock.error();
    mail::Login login = login_of(settings);
    login.cancel_descriptor = signals.cancel.descriptor();
    Reporter reporter{login.cancel_descriptor};
    session::StudyThread study;
    const auto report = [&](app::Client& client, const app::Problems& problems) {
        reporter(client, problems);
        try {
            if (const auto trouble = study.look_for_work(client)) warn(*trouble);
        } catch (const std::runtime_error& failure) {
            warn(failure.what());
        }
    };
    const auto begin = [&](app::Client& client) {
        reporter = Reporter{login.cancel_descriptor};
        client.is_program = settings.player == app::Player::computer;
        warn(fmt::format("watching the mail of {}{}", settings.my_address.text(),
                         client.is_program ? ", and playing the games" : ""));
    };
    return session::run_mail_loop(
        settings, login, signals.wakeup,
        {.mails_phone = true, .begin = begin, .report = report, .should_stop = [] {
             return true;
         }});
}

}  // namespace

Status run_daemon(const Options& options) {
    Signals signals;
    auto settings = daemon_settings(options);
    if (!settings) return settings.error();
    while (true) {
        if (Status served = serve(*settings, signals); !served) return served;
        if (signals.must_stop) break;
        auto reread = daemon_settings(options);
        warn(reread ? "the settings were read again"
                    : reread.error().message + "; the old settings stay");
        if (reread) settings = std::move(reread);
    }
    warn("stopped");
    return {};
}

}  // namespace ldb::cli

// `ldb -daemon`: the mail loop, with signals, a log and notifycmd.

#include <atomic>
#include <csignal>

#include "app/home/locks.h"
#include "base/format.h"
#include "base/shell.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "session/mail_loop.h"
#include "session/overview.h"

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
    Reporter(app::Client& client, int cancel_descriptor)
        : client_{client}, cancel_descriptor_{cancel_descriptor} {}

    void operator()(const app::Problems& problems) {
        warn_all(problems);
        try {
            for (const session::Told& notice : log_.take_new(client_)) warn(notice.text);
            for (const std::string& id : std::exchange(client_.newly_waiting, {})) notify(id);
        } catch (const std::runtime_error& failure) {
            warn(failure.what());
        }
    }

private:
    void notify(const std::string& id) {
        const app::Settings& settings = client_.settings;
        if (settings.notify_command.empty()) return;
        const auto table = session::Overview{client_}.table(id);
        if (!table || table->waiting != app::Waiting::me) return;
        const auto done = run_captured({settings.notify_command,
                                        settings.home,
                                        {{"LDB_GAME", id},
                                         {"LDB_OPPONENT", table->opponent},
                                         {"LDB_STATUS", describe(table->situation)}}},
                                       settings.patience, cancel_descriptor_);
        if (!done) warn("notifycmd " + done.error().message);
    }

    app::Client& client_;
    int cancel_descriptor_;
    session::NoticeLog log_;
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
    const auto workspace = app::Workspace::open(settings, signals.cancel.descriptor());
    if (!workspace) return workspace.error();
    const auto lock = lock_daemon(settings);
    if (!lock) return lock.error();
    app::Client& client = (*workspace)->client();
    client.is_program = settings.player == app::Player::computer;
    warn(fmt::format("watching the mail of {}{}", settings.my_address.text(),
                     client.is_program ? ", and playing the games" : ""));
    session::run_mail_loop(**workspace, signals.wakeup,
                           {.report = Reporter{client, signals.cancel.descriptor()},
                            .should_stop = [] { return true; }});
    return {};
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

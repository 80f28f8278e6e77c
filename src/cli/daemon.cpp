// `ldb -daemon`: the courier, with signals, a log and notifycmd.
#include <fmt/core.h>

#include <atomic>
#include <csignal>

#include "app/courier.h"
#include "app/listing.h"
#include "base/shell.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "store/lock.h"

namespace ldb::cli {
namespace {

// Turns signals into rings of the doorbell for as long as it lives.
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

    Doorbell doorbell;
    // Cuts short any wait for a server or a command.
    Doorbell cancel;
    std::atomic<bool> must_stop = false;

private:
    static constexpr std::array kHandled{SIGTERM, SIGINT, SIGHUP};

    static void hear(int number) {
        Signals* self = listener.load();
        if (number != SIGHUP) {
            self->must_stop = true;
            self->cancel.ring();
        }
        self->doorbell.ring();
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
            log_notices();
            for (const std::string& id : std::exchange(client_.newly_waiting, {})) notify(id);
        } catch (const std::runtime_error& failure) {
            warn(failure.what());
        }
    }

private:
    // All but news is also kept for the user, who may never read this log.
    void log_notices() {
        for (const store::Notice& notice : store::notices_after(client_.database, logged_)) {
            warn(notice.text);
            logged_ = notice.id;
            if (notice.kind == store::Notice::Kind::news) {
                store::remove_notice(client_.database, notice.id);
            }
        }
    }

    void notify(const std::string& id) {
        const app::Settings& settings = client_.settings;
        if (settings.notify_command.empty() || !store::find_summary(client_.database, id)) return;
        const app::Listed table = list_table(client_.database, settings, id);
        if (table.summary.waiting != store::Waiting::me) return;
        const auto done = run_captured({settings.notify_command,
                                        settings.home,
                                        {{"LDB_GAME", id},
                                         {"LDB_OPPONENT", table.opponent},
                                         {"LDB_STATUS", table.summary.status}}},
                                       settings.patience, cancel_descriptor_);
        if (!done) warn("notifycmd " + done.error().message);
    }

    app::Client& client_;
    int cancel_descriptor_;
    std::int64_t logged_ = 0;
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
    const auto lock = store::take_lock(settings.lock_file + ".daemon", {});
    if (!lock) return Error{"another ldb -daemon is already running"};
    const auto workspace = app::Workspace::open(settings, signals.cancel.descriptor());
    if (!workspace) return workspace.error();
    app::Client& client = (*workspace)->client();
    client.is_program = settings.player == app::Player::computer;
    warn(fmt::format("watching the mail of {}{}", settings.my_address.text(),
                     client.is_program ? ", and playing the games" : ""));
    run_courier(**workspace, signals.doorbell, signals.cancel.descriptor(),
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

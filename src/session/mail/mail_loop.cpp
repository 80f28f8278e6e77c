#include "session/mail/mail_loop.h"

#include <poll.h>

#include <algorithm>

#include "app/notices/troubles.h"
#include "app/play/engine_turns.h"
#include "app/play/phone.h"
#include "app/table/mail_read.h"
#include "app/time/clocks.h"
#include "mail/watch.h"
#include "session/mail/sending.h"
#include "store/agenda.h"
#include "store/outbox.h"
#include "store/tables.h"

namespace ldb::session {
namespace {

using std::chrono::seconds;

// Another ldb may leave mail in the outbox or set a timer without our hearing of it.
constexpr seconds kLongestSleep{60};
constexpr seconds kFirstPause{2};
constexpr protocol::Time kWatchersDelay = 600;
// Nothing watches the archive, the spam folder or ldb's own.
constexpr seconds kLongestUnread{8 * 60};

seconds time_until_due(app::Client& client) {
    protocol::Time due = client.now() + kLongestSleep.count();
    if (const auto retry = store::next_try(client.database)) due = std::min(due, *retry);
    return seconds{std::max<protocol::Time>(due - client.now(), 1)};
}

app::Problems do_round(app::Workspace& workspace, const LoopHooks& hooks, bool reads,
                       bool& read_failed) {
    app::Problems problems;
    if (reads) {
        problems = workspace.read_mail({}, {});
        read_failed = !problems.empty();
    }
    // Another ldb may have taken in a move that is the engine's to answer.
    play_for_user(workspace.client());
    if (hooks.mails_phone) tell_phone(workspace.client());
    for (const app::Problems& more :
         {send_mail(workspace, Retry::when_due), workspace.write_files()}) {
        problems.insert(problems.end(), more.begin(), more.end());
    }
    return problems;
}

// False if the loop is to stop. The new file may still be being copied.
bool wait_for_new_file(const std::string& path, Wakeup& wakeup, const LoopHooks& hooks) {
    constexpr int kPauseMs = 250;
    for (std::optional<FileStatus> before;;) {
        const auto status = status_of(path);
        if (status && status->size > 0 && status == before) return true;
        before = status;
        pollfd woken{wakeup.descriptor(), POLLIN, 0};
        poll(&woken, 1, kPauseMs);
        if (wakeup.clear() && hooks.should_stop()) return false;
    }
}

// False if the loop is to stop, and true if the game file has gone from its place.
bool serve_workspace(app::Workspace& workspace, Wakeup& wakeup, const LoopHooks& hooks) {
    app::Client& client = workspace.client();
    mail::Watcher watcher{hooks.reads_mail ? workspace.account().named_sources()
                                           : std::vector<mail::Source>{}};
    seconds pause = kFirstPause;
    bool has_mail = true;
    bool failed = false;
    auto last_read = std::chrono::steady_clock::now();
    while (!workspace.has_lost_its_file()) {
        if (!has_mail) has_mail = std::chrono::steady_clock::now() > last_read + kLongestUnread;
        if (has_mail) last_read = std::chrono::steady_clock::now();
        seconds sleep = pause;
        try {
            const bool is_due = !store::tables_due(client.database, client.now()).empty() ||
                                !store::clocks_due(client.database, client.now()).empty() ||
                                store::has_event_work(client.database, client.now());
            hooks.report(client,
                         do_round(workspace, hooks,
                                  hooks.reads_mail && (has_mail || failed || is_due), failed));
            // The watcher vouches for the time since the last reading, but for what it is slow to
            // see.
            if (hooks.reads_mail && !failed) note_no_mail(client, client.now() - kWatchersDelay);
            sleep = std::min(failed ? pause : kLongestSleep, time_until_due(client));
        } catch (const store::Damaged&) {
            throw;
        } catch (const std::runtime_error& failure) {
            // A full disk or a busy database may pass, and nothing of the round was half done.
            failed = true;
            hooks.report(client, {failure.what()});
        }
        workspace.account().mailboxes().hang_up();
        pause = failed ? std::min(2 * pause, kLongestSleep) : kFirstPause;
        has_mail = watcher.wait(sleep, wakeup.descriptor());
        if (wakeup.clear() && hooks.should_stop()) return false;
    }
    return true;
}

}  // namespace

Status run_mail_loop(const app::Settings& settings, const mail::Login& login, Wakeup& wakeup,
                     const LoopHooks& hooks) {
    while (true) {
        const auto workspace = app::Workspace::open(settings, login);
        if (!workspace) return workspace.error();
        if (hooks.begin) hooks.begin((*workspace)->client());
        if (!serve_workspace(**workspace, wakeup, hooks)) return {};
        hooks.report(
            (*workspace)->client(),
            {settings.game_file +
             " has been moved or replaced; mail goes on with the file that takes its place"});
        if (!wait_for_new_file(settings.game_file, wakeup, hooks)) return {};
    }
}

}  // namespace ldb::session

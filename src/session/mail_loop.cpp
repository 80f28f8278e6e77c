#include "session/mail_loop.h"

#include <algorithm>

#include "app/play/engine_turns.h"
#include "mail/watch.h"
#include "session/letters/sending.h"
#include "store/outbox.h"
#include "store/tables.h"

namespace ldb::session {
namespace {

using std::chrono::seconds;

// Another ldb may leave mail in the outbox or set a timer without our hearing of it.
constexpr seconds kLongestSleep{60};
constexpr seconds kFirstPause{2};

seconds time_until_due(app::Client& client) {
    protocol::Time due = client.now() + kLongestSleep.count();
    if (const auto retry = store::next_try(client.database)) due = std::min(due, *retry);
    return seconds{std::max<protocol::Time>(due - client.now(), 1)};
}

app::Problems do_round(app::Workspace& workspace, bool reads, bool& read_failed) {
    app::Problems problems;
    if (reads) {
        problems = workspace.read_mail({}, {});
        read_failed = !problems.empty();
    }
    // Another ldb may have taken in a move that is the engine's to answer.
    play_for_user(workspace.client());
    for (const app::Problems& more :
         {send_mail(workspace, Retry::when_due), workspace.write_files()}) {
        problems.insert(problems.end(), more.begin(), more.end());
    }
    return problems;
}

}  // namespace

void run_mail_loop(app::Workspace& workspace, Wakeup& wakeup, const LoopHooks& hooks) {
    app::Client& client = workspace.client();
    std::vector<mail::Source> sources;
    for (const app::MailFile& file : client.settings.mail_files) {
        if (hooks.reads_mail) {
            sources.push_back(
                {file.location, login_of(client.settings, workspace.cancel_descriptor())});
        }
    }
    mail::Watcher watcher{sources};
    seconds pause = kFirstPause;
    bool has_mail = true;
    bool failed = false;
    while (true) {
        seconds sleep = pause;
        try {
            const bool is_due = !store::tables_due(client.database, client.now()).empty();
            hooks.report(
                do_round(workspace, hooks.reads_mail && (has_mail || failed || is_due), failed));
            sleep = std::min(failed ? pause : kLongestSleep, time_until_due(client));
        } catch (const store::Damaged&) {
            throw;
        } catch (const std::runtime_error& failure) {
            // A full disk or a busy database may pass, and nothing of the round was half done.
            failed = true;
            hooks.report({failure.what()});
        }
        pause = failed ? std::min(2 * pause, kLongestSleep) : kFirstPause;
        has_mail = watcher.wait(sleep, wakeup.descriptor());
        if (wakeup.clear() && hooks.should_stop()) return;
    }
}

}  // namespace ldb::session

#include "app/courier.h"

#include <algorithm>

#include "app/upkeep.h"
#include "mail/watch.h"
#include "store/tables.h"

namespace ldb::app {
namespace {

using std::chrono::seconds;

// Another ldb may leave mail in the outbox or set a timer without our hearing of it.
constexpr seconds kLongestSleep{60};
constexpr seconds kFirstPause{2};

seconds time_until_due(Client& client) {
    protocol::Time due = client.now() + kLongestSleep.count();
    if (const auto retry = next_retry(client)) due = std::min(due, *retry);
    return seconds{std::max<protocol::Time>(due - client.now(), 1)};
}

Problems do_round(Workspace& workspace, bool reads, bool& read_failed) {
    Problems problems;
    if (reads) {
        problems = workspace.read_mail({}, {});
        read_failed = !problems.empty();
    }
    // Another ldb may have taken in a move that is the engine's to answer.
    if (workspace.client().is_program) review_tables(workspace.client(), Scope::waiting_for_me);
    for (const Problems& more : {workspace.send_mail(Retry::when_due), workspace.write_files()}) {
        problems.insert(problems.end(), more.begin(), more.end());
    }
    return problems;
}

}  // namespace

void run_courier(Workspace& workspace, Doorbell& doorbell, int cancel_descriptor,
                 const Errands& errands) {
    Client& client = workspace.client();
    std::vector<mail::Source> sources;
    for (const MailFile& file : client.settings.mail_files) {
        if (errands.reads_mail) {
            sources.push_back({file.location, login_of(client.settings, cancel_descriptor)});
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
            errands.report(
                do_round(workspace, errands.reads_mail && (has_mail || failed || is_due), failed));
            sleep = std::min(failed ? pause : kLongestSleep, time_until_due(client));
        } catch (const store::Damaged&) {
            throw;
        } catch (const std::runtime_error& failure) {
            // A full disk or a busy database may pass, and nothing of the round was half done.
            failed = true;
            errands.report({failure.what()});
        }
        pause = failed ? std::min(2 * pause, kLongestSleep) : kFirstPause;
        has_mail = watcher.wait(sleep, doorbell.descriptor());
        if (doorbell.answer() && errands.should_stop()) return;
    }
}

}  // namespace ldb::app

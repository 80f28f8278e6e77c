// The loop that keeps mail moving while nobody asks: the daemon, and the back of an open screen.
#pragma once

#include <functional>
#include <string>

#include "app/home/workspace.h"
#include "base/wakeup.h"

namespace ldb::session {

struct LoopHooks {
    // False to send only.
    bool reads_mail = true;
    // Not behind a screen, where the user is anyway.
    bool mails_phone = false;
    // Optional. Called for each workspace, before its first round.
    std::function<void(app::Client&)> begin;
    // Called after each round, with what went wrong in it.
    std::function<void(app::Client&, const app::Problems&)> report;
    // Asked when the loop is woken. If not, the waking means that there is mail to send.
    std::function<bool()> should_stop;
};

// Reads when a mailbox changes, sends when there is mail, and sleeps in between. It opens the
// workspace, and opens it again when the game file is replaced, as by a restore.
Status run_mail_loop(const app::Settings& settings, const mail::Login& login, Wakeup& wakeup,
                     const LoopHooks& hooks);

}  // namespace ldb::session

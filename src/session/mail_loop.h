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
    // Called after each round, with what went wrong in it.
    std::function<void(const app::Problems&)> report;
    // Asked when the loop is woken. If not, the waking means that there is mail to send.
    std::function<bool()> should_stop;
};

// Reads when a mailbox changes, sends when there is mail, and sleeps in between.
void run_mail_loop(app::Workspace& workspace, Wakeup& wakeup, const LoopHooks& hooks);

}  // namespace ldb::session

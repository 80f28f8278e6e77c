// The loop that keeps mail moving while nobody asks: the daemon, and the back of an open screen.
#pragma once

#include <functional>
#include <string>

#include "app/workspace.h"
#include "base/doorbell.h"

namespace ldb::app {

struct Errands {
    // False to send only.
    bool reads_mail = true;
    // Called after each round, with what went wrong in it.
    std::function<void(const Problems&)> report;
    // Asked when the doorbell has rung. If not, the ring means that there is mail to send.
    std::function<bool()> should_stop;
};

// Reads when a mailbox changes, sends when there is mail, and sleeps in between.
void run_courier(Workspace& workspace, Doorbell& doorbell, int cancel_descriptor,
                 const Errands& errands);

}  // namespace ldb::app

// Empties the outbox.
#pragma once

#include "app/home/workspace.h"
#include "mail/send/mailer.h"

namespace ldb::session {

enum class Retry {
    // The user has just run ldb, and may have mended what was wrong.
    now,
    // After a wait that doubles with each failure.
    when_due,
};

// A letter leaves the outbox only once it has been handed over, or refused for good.
app::Problems send_outbox(app::Client& client, mail::Mailer& mailer, Retry retry);
// The same with the user's own mailer. Only one process sends at a time, so no letter goes twice.
app::Problems send_mail(app::Workspace& workspace, Retry retry);

}  // namespace ldb::session

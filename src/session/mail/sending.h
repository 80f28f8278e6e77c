// Empties the outbox.
#pragma once

#include "app/home/workspace.h"
#include "mail/send/mailer.h"

namespace ldb::session {

enum class Retry {
    // The user has just run ldb, and may have mended what was wrong.
    now,
    // The same, and letters that were held go too.
    also_held,
    // After a wait that doubles with each failure, and once a hold has run out.
    when_due,
};

// A letter leaves the outbox only once it has been handed over, or refused for good. Those for one
// opponent share a mail.
app::Problems send_outbox(app::Client& client, mail::Mailer& mailer, Retry retry);
// The same between two calls of `file`, which brings the folder up to date and reads it back.
app::Problems file_and_send(app::Client& client, mail::Mailer& mailer, Retry retry,
                            const std::function<app::Problems()>& file);
// The same with the user's own mailer, after seeing to the folder. Only one process sends at a
// time, so no letter goes twice.
app::Problems send_mail(app::Workspace& workspace, Retry retry);

}  // namespace ldb::session

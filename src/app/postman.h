// Empties the outbox.
#pragma once

#include <string>
#include <vector>

#include "app/client.h"
#include "mail/mailer.h"

namespace ldb::app {

enum class Retry {
    // The user has just run ldb, and may have mended what was wrong.
    now,
    // After a wait that doubles with each failure.
    when_due,
};

// A letter leaves the outbox only once it has been handed over, or refused for good. Returns what
// went wrong, for the user.
std::vector<std::string> send_outbox(Client& client, mail::Mailer& mailer, Retry retry);

// When the next letter is due; nothing for an empty outbox.
std::optional<protocol::Time> next_retry(Client& client);

}  // namespace ldb::app

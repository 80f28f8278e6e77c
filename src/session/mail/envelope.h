// Addresses a mail, and gives it the headers by which mail programs thread and filter it.
#pragma once

#include <optional>
#include <span>

#include "app/outbox/queue.h"
#include "mail/send/outgoing.h"

namespace ldb::session {

// As `write_mail` takes and words them.
std::optional<mail::Outgoing> make_mail(app::Client& client, std::span<const store::Letter> letters,
                                        const Address& to);

}  // namespace ldb::session

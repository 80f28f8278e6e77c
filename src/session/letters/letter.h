// Puts a letter of the outbox into words. One for another ldb is a summary for people to read, and
// then the packets.
#pragma once

#include <optional>

#include "app/outbox/queue.h"
#include "session/letters/wording.h"

namespace ldb::session {

// Nothing if it has lost its point while it waited.
std::optional<Wording> write_letter(app::Client& client, const store::Letter& letter);

}  // namespace ldb::session

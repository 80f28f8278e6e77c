// Undoes what a run did while the computer's clock was ahead.
#pragma once

#include "app/table/client.h"

namespace ldb::app {

// The start of the names of the facts that say how far each mailbox has been read.
inline constexpr const char* kCursorFacts = "cursor ";

// Notes the time. If it is well before that of an earlier run, invitations that expired too soon
// are opened again, and timers and rates are counted from now.
void follow_clock(Client& client);

}  // namespace ldb::app

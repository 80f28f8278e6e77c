// Undoes what a run did while the computer's clock was ahead.
#pragma once

#include "app/table/client.h"

namespace ldb::app {

// Notes the time. If it is well before that of an earlier run, invitations that expired too soon
// are opened again, and timers and rates are counted from now.
void follow_clock(Client& client);

}  // namespace ldb::app

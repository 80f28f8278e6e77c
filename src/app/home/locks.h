// The jobs that only one ldb may do at a time. Each lock is held while its descriptor is open.
#pragma once

#include "app/config/settings.h"
#include "base/files.h"

namespace ldb::app {

Result<Descriptor> lock_screen(const Settings& settings);
Result<Descriptor> lock_daemon(const Settings& settings);
// This one waits a while for its holder.
Result<Descriptor> lock_sending(const Settings& settings);

}  // namespace ldb::app

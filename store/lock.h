// A lock that the system lifts when its holder ends, so that a crash leaves nothing stale.
#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "base/files.h"

namespace ldb::store {

// Held while the descriptor is open. Nothing when another holder outlasts our patience.
// Throws when the file cannot be made.
std::optional<Descriptor> take_lock(const std::string& path, std::chrono::milliseconds patience);

}  // namespace ldb::store

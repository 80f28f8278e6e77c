// The file with the player's one secret. It is kept apart from the game file, which may be shared.
#pragma once

#include <string>
#include <string_view>

#include "base/result.h"

namespace ldb::store {

// The seed's 32 bytes.
Result<std::string> read_seed_file(const std::string& path);
// Leaves a file that is already there alone.
Status create_seed_file(const std::string& path, std::string_view seed);

}  // namespace ldb::store

// Keeps ldb from writing over a file that is not its own.
#pragma once

#include <string>

#include "base/result.h"
#include "cli/options/options.h"

namespace ldb::cli {

// Whether something at `path` would be lost: a file that is not empty, and that is no export or
// page from any release of ldb.
bool is_foreign_file(const std::string& path);

// Refuses such a file by name, unless -force was given.
Status check_overwriting(const std::string& path, const Options& options);

}  // namespace ldb::cli

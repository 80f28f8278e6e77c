// Reads the command line, in the syntax of 1993.
#pragma once

#include <string>
#include <vector>

#include "cli/options/options.h"

namespace ldb::cli {

// Checks the form of every value too, so that an error here means "wrong usage".
Result<Options> parse_options(const std::vector<std::string>& words);

}  // namespace ldb::cli

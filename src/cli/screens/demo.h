// The computer plays itself on the game reader's screen.
#pragma once

#include "cli/options/options.h"

namespace ldb::cli {

Status run_demo(const Options& options);

}  // namespace ldb::cli

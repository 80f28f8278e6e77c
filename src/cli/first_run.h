// The questions that write a first .ldbrc.
#pragma once

#include "app/config/settings.h"

namespace ldb::cli {

// Asks only in a terminal, and only if there is no file. True if one was written.
bool offer_first_run(const app::Settings& settings);

}  // namespace ldb::cli

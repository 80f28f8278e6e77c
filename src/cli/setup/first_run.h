// The questions that write a first .ldbrc, and the commands that test it.
#pragma once

#include "app/config/settings.h"
#include "cli/options/options.h"

namespace ldb::cli {

// Asks only in a terminal, and only if there is no file. True if one was written.
bool offer_first_run(const app::Settings& settings);

Status run_setup(const Options& options);
Status run_signin(const Options& options);
Status run_doctor(const Options& options);

}  // namespace ldb::cli

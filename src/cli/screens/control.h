// `ldb -control`: the glue between the control screen and the client.
#pragma once

#include "cli/options/options.h"

namespace ldb::cli {

Status run_control(const Options& options);

}  // namespace ldb::cli

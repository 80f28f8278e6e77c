// The terms of a table, as the options give them.
#pragma once

#include "app/config/settings.h"
#include "cli/options/options.h"
#include "protocol/terms.h"

namespace ldb::cli {

// The values have been checked with the options.
protocol::Terms terms_from(const Options& options, const app::Settings& settings);
// Prints a line if a match lacks the Crawford rule.
void mention_crawford(const protocol::Terms& terms);

}  // namespace ldb::cli

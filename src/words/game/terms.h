// What is played at a table, in words.
#pragma once

#include <string>

#include "protocol/terms.h"

namespace ldb::words {

// "7-point match, Crawford rule"
std::string describe(const rules::Rules& rules);
// "7-point match, Crawford rule, strict dice"
std::string describe(const protocol::Terms& terms);

}  // namespace ldb::words

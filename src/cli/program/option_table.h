// Every option: its operands, its meaning, how its value is checked, and what it runs.
#pragma once

#include <span>
#include <string_view>

#include "cli/options/option.h"

namespace ldb::cli {

std::span<const Option> all_options();
// Null if there is none of that name.
const Option* find_option(std::string_view name);
// That of the action which was given, or of plain `ldb`.
Handler handler_for(const Options& options);

}  // namespace ldb::cli

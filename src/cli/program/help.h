// The text of -help.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "cli/options/option.h"

namespace ldb::cli {

// One screen of everyday uses for an empty topic. An option's name stands for its topic.
Result<std::string> help_text(std::span<const Option> options, std::string_view topic);

}  // namespace ldb::cli

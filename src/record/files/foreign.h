// Says what a file is when it is not a match that ldb can read, and what to do about it.
#pragma once

#include <optional>
#include <string_view>

#include "base/result.h"

namespace ldb::record {

// Nothing for a file that may be text.
std::optional<Error> refuse_binary(std::string_view bytes);
// For text in which no game was found.
Error refuse_text(std::string_view text);

}  // namespace ldb::record

// Reads a play that is told in words: "I move one from 23 to 18 and another from 13 to 10".
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ldb::app {

// In notation: "23/18 13/10". Nothing if any word is no part of telling a play, as "not" is not.
// The text is in lower case.
std::optional<std::string> spoken_play(std::string_view text);

}  // namespace ldb::app

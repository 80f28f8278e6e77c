// The words that a guest means for their opponent: those that follow `say`, and no others.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ldb::app {

bool begins_comment(std::string_view line);

// Cuts out of `lines` each that begins with `say`, and those that it was wrapped onto. `say` may
// also follow a command in its line. An empty line parts two paragraphs.
std::string take_comment(std::vector<std::string>& lines, bool (*is_command)(std::string_view));

}  // namespace ldb::app

// A position named on the command line: an ID, or a file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "record/reading.h"

namespace ldb::cli {

// Whether that names a file rather than an ID. The file need not be there.
bool is_position_file(std::string_view name);
// If that is an ID, and no file or table has that name.
std::optional<rules::Position> position_named(const std::string& name);
// A file gives the position that it was saved for, or else where its unfinished game stands.
Result<record::SavedPosition> load_position(std::string_view name);
// Such a name, and perhaps a roll that replaces its dice.
Result<record::SavedPosition> load_position_and_roll(const std::vector<std::string>& operands);

}  // namespace ldb::cli

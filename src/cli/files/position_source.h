// A position named on the command line: an ID, or a file.
#pragma once

#include <string>

#include "record/reading.h"

namespace ldb::cli {

// Whether that names a file rather than an ID. The file need not be there.
bool is_position_file(std::string_view name);
// A file gives the position that it was saved for, or else where its unfinished game stands.
Result<record::SavedPosition> load_position(std::string_view name);

}  // namespace ldb::cli

// A match named on the command line: a file, or one of the user's tables.
#pragma once

#include <string>

#include "record/reader.h"

namespace ldb::cli {

struct MatchSource {
    record::Reading reading;
    // The first games, which the engine may look at.
    std::size_t open_to_advice = 0;
    bool is_permanent = false;
};

// An existing file comes before a table of the same name.
bool names_file(const std::string& name);
// A table comes with the user's notes on its moves, except the private ones.
Result<MatchSource> load_match(const std::string& name);

}  // namespace ldb::cli

// A match named on the command line: a file, or one of the user's tables.
#pragma once

#include <string>
#include <vector>

#include "record/files/reader.h"

namespace ldb::cli {

struct MatchSource {
    record::Reading reading;
    // The first games, which the engine may look at.
    std::size_t open_to_advice = 0;
    bool is_permanent = false;
    // Empty for a file.
    std::string table;
};

// Cuts the match to the games that the engine may look at.
Status keep_open_games(MatchSource& source);

bool has_match_ending(const std::string& name);
// Those with such an ending in the folder and below it, in the order of their names.
Result<std::vector<std::string>> match_files_in(const std::string& folder);

// An existing file comes before a table of the same name.
bool names_file(const std::string& name);
// A table comes with the user's notes on its moves, except the private ones.
Result<MatchSource> load_match(const std::string& name);

}  // namespace ldb::cli

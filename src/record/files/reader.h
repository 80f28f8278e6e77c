// Reads the match files of other programs, and checks them against the rules.
#pragma once

#include <string>
#include <string_view>

#include "base/result.h"
#include "record/reading.h"

namespace ldb::record {

// Jellyfish text, GNU Backgammon's SGF or eXtreme Gammon's own files, told apart by content. Of
// anything else, the error says what it is.
Result<Reading> read_match(std::string_view bytes);
// An error starts with the path.
Result<Reading> read_match_file(const std::string& path);

}  // namespace ldb::record

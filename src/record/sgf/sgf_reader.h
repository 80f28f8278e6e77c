// Reads backgammon in the Smart Game Format, as GNU Backgammon writes it. White is the first side.
#pragma once

#include <string_view>

#include "base/result.h"
#include "record/score_sheet.h"

namespace ldb::record {

// The text is UTF-8.
bool is_sgf(std::string_view text);
Result<ScoreSheet> read_sgf(std::string_view text);

}  // namespace ldb::record

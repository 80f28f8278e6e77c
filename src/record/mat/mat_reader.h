// Reads Jellyfish's two-column text, in the dialects of the programs that write it.
#pragma once

#include <string_view>

#include "base/result.h"
#include "record/score_sheet.h"

namespace ldb::record {

// The text is UTF-8. If it is not such a file, the sheet has no games.
Result<ScoreSheet> read_mat(std::string_view text);

}  // namespace ldb::record

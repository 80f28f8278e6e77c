// Reads what eXtreme Gammon saves as .xg and .xgp, without its analysis.
#pragma once

#include "record/score_sheet.h"
#include "record/xg/xg_archive.h"

namespace ldb::record {

Result<ScoreSheet> read_xg(const XgContents& contents);

}  // namespace ldb::record

// Replays a score sheet as it was played, noting all that breaks the rules or does not add up.
#pragma once

#include "record/reading.h"
#include "record/score_sheet.h"

namespace ldb::record {

Reading referee(const ScoreSheet& sheet);

}  // namespace ldb::record

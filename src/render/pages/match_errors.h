// The errors on a match's page.
#pragma once

#include <string>
#include <vector>

#include "study/analyses.h"

namespace ldb::render {

// A link to each, in that order.
std::string ranking_html(const record::Match& match, rules::Side side,
                         const std::vector<study::Slip>& slips);
// With its boards, for a reader who has no scripts. The script shows its words beside its own
// board.
std::string error_html(const record::Match& match, const study::Slip& slip);

}  // namespace ldb::render

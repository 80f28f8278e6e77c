// An analyzed match as one web page, which loads nothing. With scripts it steps through the games.
#pragma once

#include <optional>
#include <string>

#include "engine/analysis/analysis.h"

namespace ldb::render {

// Nothing if `progress`, which counts errors, stopped it.
std::optional<std::string> match_page(const record::Match& match, const engine::Analysis& analysis,
                                      const engine::AnalysisProgress& progress);

// Whether any release of ldb wrote this as such a page.
bool is_match_page(std::string_view text);

}  // namespace ldb::render

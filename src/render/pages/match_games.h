// A game on a match's page: its graph, its comments, and its moves with all that draws them.
#pragma once

#include <string>

#include "engine/analysis/analysis.h"

namespace ldb::render {

std::string game_html(const record::Match& match, std::size_t index,
                      const engine::GameAnalysis& moves);

}  // namespace ldb::render

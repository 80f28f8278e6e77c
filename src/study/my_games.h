// Which games were mine. Each counts once toward my progress, and its errors become problems.
#pragma once

#include <array>
#include <string>

#include "study/analyses.h"
#include "study/position_kind.h"

namespace ldb::study {

struct Provenance {
    rules::Side me = rules::Side::first;
    std::int64_t played = 0;
    // Empty for a file. A game that is no longer at its table, after a take-back, stops counting.
    std::string table;
};

// Whether a game that is counted already is counted anew, by how deep its analysis was.
enum class Recount { if_shallower, unless_deeper };

// Only finished games count. False if `progress` stopped it.
bool count_as_mine(Notebook& notebook, const record::Match& match, const Provenance& provenance,
                   const Method& method, Recount recount, const engine::AnalysisProgress& progress);

// Games that an earlier engine has counted are counted anew from their stored moves.
bool has_outdated_games(Notebook& notebook);
// False if `progress` stopped it.
bool recount_outdated_games(Notebook& notebook, const engine::AnalysisProgress& progress);

// In the order of PositionKind.
using KindTallies = std::array<engine::PlayerSummary, kKindNames.size()>;
KindTallies read_tallies(std::string_view bytes);

}  // namespace ldb::study

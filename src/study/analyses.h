// Analyses that are made once. Each game is stored as it is finished, so stopped work resumes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/analysis/analysis.h"
#include "study/notebook.h"

namespace ldb::study {

struct Method {
    int plies = 2;
    // For each error that the search finds.
    std::optional<engine::RolloutPlan> rollout;
};

// The same for the same moves at the same score, wherever they were read from.
std::string key_of(const record::Game& game);

// Nothing if `progress` stopped it.
std::optional<engine::GameAnalysis> analysis_of(Notebook& notebook, const record::Game& game,
                                                const Method& method,
                                                const engine::AnalysisProgress& progress);
std::optional<engine::Analysis> analysis_of(Notebook& notebook, const record::Match& match,
                                            const Method& method,
                                            const engine::AnalysisProgress& progress);

// Reports the work of part `index` as its share of the whole, which `progress` sees in thousandths
// of a part.
engine::AnalysisProgress as_part(const engine::AnalysisProgress& progress, std::size_t index,
                                 std::size_t parts);

// A decision that lost `kError` or more.
struct Slip {
    // Both count from 0.
    std::size_t game = 0;
    std::size_t move = 0;
    // As the player faced it: a missed double has no dice.
    rules::Position position;
    engine::Judgement judgement;
};
// In the order in which they were made.
std::vector<Slip> slips_in(const record::Game& game, const engine::GameAnalysis& moves,
                           rules::Side side);
std::vector<Slip> slips_in(const record::Match& match, const engine::Analysis& analysis,
                           rules::Side side);
void put_worst_first(std::vector<Slip>& slips);

}  // namespace ldb::study

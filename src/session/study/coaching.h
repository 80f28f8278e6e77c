// The engine's findings, in words.
#pragma once

#include <optional>
#include <string>

#include "engine/analysis/analysis.h"
#include "study/candidates.h"
#include "study/opinion.h"

namespace ldb::session {

struct Advice {
    std::string text;
    std::optional<rules::Play> play;
};
// What the screen calls the two answers to a double, and how a play is sent there.
struct ScreenWords {
    std::string_view take;
    std::string_view pass;
    std::string_view how_to_send;
};
// For whoever has to decide in this position.
Advice advise(const rules::Position& position, const ScreenWords& words);

// The verdict, the equities and the chances, in columns parted by tabs.
std::string describe_cube(const rules::Position& position, const engine::CubeDecision& decision,
                          double cubeless);

study::Opinion opinion_on(const engine::MoveAnalysis& analysis);
// Each player's error rate and luck, and their worst decisions.
std::string describe_analysis(const record::Match& match, const engine::Analysis& analysis);

// For the player on roll, whose double has been beavered.
std::string advise_on_beaver(const rules::Position& position);

}  // namespace ldb::session

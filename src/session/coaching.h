// The engine's findings, in words.
#pragma once

#include <optional>
#include <string>

#include "engine/analysis.h"
#include "session/verdict.h"

namespace ldb::session {

inline constexpr int kUsualPlies = 2;

struct Advice {
    std::string text;
    std::optional<rules::Play> play;
};
// For whoever has to decide in this position.
Advice advise(const rules::Position& position);
// The figures behind it, for a player of the computer.
std::string explain_advice(const rules::Position& position);
// The action, the equities and the chances, in columns parted by tabs.
std::string describe_cube(const rules::Position& position, int plies);

Verdict verdict_on(const engine::MoveAnalysis& analysis);
// Each player's error rate and luck, and their worst decisions.
std::string describe_analysis(const record::Match& match, const engine::Analysis& analysis);

// For the player on roll, whose double has been beavered.
std::string advise_on_beaver(const rules::Position& position);

}  // namespace ldb::session

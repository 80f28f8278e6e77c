// The engine's findings, in words.
#pragma once

#include <optional>
#include <string>

#include "engine/analysis.h"
#include "tui/replay_view.h"

namespace ldb::cli {

inline constexpr int kUsualPlies = 2;

struct Advice {
    std::string text;
    std::optional<rules::Play> play;
};
// For whoever has to decide in this position.
Advice advise(const rules::Position& position);
// The figures behind it, for a player of the computer.
std::string explain_advice(const rules::Position& position);

tui::Verdict verdict_on(const engine::MoveAnalysis& analysis);
// Each player's error rate and luck, and their worst decisions.
std::string describe_analysis(const record::Match& match, const engine::Analysis& analysis);

}  // namespace ldb::cli

// A cube decision in words.
#pragma once

#include <string>
#include <vector>

#include "engine/search/cube_decision.h"

namespace ldb::study {

// What both players should do: "too good, pass", "optional double, take", "no double, beaver".
std::string verdict_on(const engine::CubeDecision& cube);
// "Too good, pass: no double +1.528, take +3.107, pass +1.000."
std::string verdict_with_equities(const engine::CubeDecision& cube);
// The take point and, at a match score, the doubler's chances of the match. A sentence each.
std::vector<std::string> stakes_in_words(const rules::Position& position,
                                         const engine::CubeDecision& cube);

}  // namespace ldb::study

// A cube decision in words.
#pragma once

#include <string>
#include <vector>

#include "engine/search/cube_decision.h"

namespace ldb::study {

// What both players should do: "too good, pass", "optional double, take", "no double, beaver".
std::string verdict_on(const engine::CubeDecision& cube);
// "Too good, pass: no double +1.528, take +3.107, pass +1.000." The taker is told whose they are.
std::string verdict_with_equities(const engine::CubeDecision& cube, bool is_for_taker = false);

// The equities of whoever must answer a beaver or a raccoon, in units of the cube before it.
struct RedoubleAnswer {
    double take = 0;
    double pass = -1;

    [[nodiscard]] const char* action() const { return take >= pass ? "take" : "pass"; }
};
RedoubleAnswer answer_to_redouble(const rules::Position& position,
                                  const engine::CubeDecision& cube);

// The take point and, at a match score, the doubler's chances of the match. A sentence each.
std::vector<std::string> stakes_in_words(const rules::Position& position,
                                         const engine::CubeDecision& cube);

}  // namespace ldb::study

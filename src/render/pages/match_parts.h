// What the sections of a match's page share.
#pragma once

#include <string>

#include "study/analyses.h"

namespace ldb::render {

// With a checker of their colour.
std::string player_html(const record::Match& match, rules::Side side);

// The name of a step of the match, for links. A decision about the cube ends in "c".
std::string step_name(std::size_t game, std::size_t move, const rules::Position& faced);
std::string step_name(const study::Slip& slip);

// "13-9 10-7", as review/steps.js reads it.
std::string hops_of(const rules::Play& play);

// "error" or "blunder"
const char* grade_of(const study::Slip& slip);

}  // namespace ldb::render

// Moves and outcomes in words, the same on the screen, in mail and in transcripts.
#pragma once

#include <string>
#include <string_view>

#include "record/match.h"

namespace ldb::words {

// For a list: "31: 8/5 6/5", "65: no move", "doubles to 2".
std::string brief(const record::Move& move);

// In the past tense, which reads the same after "You" as after a name:
// "Ann rolled 3-1 and played 8/5 6/5."
std::string narrate(const record::Move& move, std::string_view who);
// "Ann won a gammon and 4 points."
std::string narrate(const rules::Outcome& outcome, std::string_view winner);

}  // namespace ldb::words

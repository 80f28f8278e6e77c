// Whether the words round a command change what it means. A doubt costs the guest one more mail,
// and a wrong move may cost the match.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "app/guest/line.h"

namespace ldb::app {

// How far down a command, or a rival to it, is looked for.
inline constexpr std::size_t kLinesSearched = 8;

// "No wait", "Just kidding"
bool takes_back(const Line& line);
// Of the text before a play, as it was written: "Should I have played", "I am away until".
bool makes_idle(std::string_view preamble);

// The line that keeps a command from being acted on, or nothing. It was read from the first of
// `lines`.
std::string doubt_about(const Meaning& meaning, std::span<const Line> lines);

}  // namespace ldb::app

// Whether the words round a command change what it means. A doubt costs the guest one more mail,
// and a wrong move may cost the match.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace ldb::app {

// All of these take lines as they were written.

// It reads as the rest of the sentence in the line before: "Leave" and "it with me".
bool carries_on(std::string_view before, std::string_view line);
// "No wait", "Just kidding"
bool takes_back(std::string_view line);
// Of the text before a play: "Should I have played", "I am away until".
bool makes_idle(std::string_view preamble);

// The line that may reverse a command that cannot be undone, or nothing. `command` was read from
// the first of `lines`.
std::string doubt_about(const std::string& command, std::span<const std::string> lines);

// What a button writes before such a command. Nobody begins another sentence so, and it therefore
// stands above any signature or disclaimer.
inline constexpr std::string_view kDeliberately = "I choose to ";

}  // namespace ldb::app

// What is written on the board in a guest's mail.
#pragma once

#include <string>
#include <string_view>

#include "rules/position.h"

namespace ldb::words {

inline constexpr std::string_view kReaderLabel = "You, moving 24 to 1";
inline constexpr std::string_view kCrawfordLabel = "Crawford game";

std::string_view cube_label(const rules::Cube& cube, rules::Side reader);
// "120 pips, 3 off"
std::string race_label(const rules::Checkers& checkers);

}  // namespace ldb::words

// What a guest may add to a move, about the question "roll or double?".
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ldb::app {

enum class RollWish { none, roll_for_me, ask_once, always_ask };

inline constexpr std::string_view kRollForMe = "roll for me";

// Cuts out a wish that is the last clause of a line, or all of it.
RollWish take_wish(std::vector<std::string>& lines);

}  // namespace ldb::app

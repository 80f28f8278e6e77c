// The networks' view of the checkers: each switches on one input, so a step changes only two.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "rules/board.h"

namespace ldb::engine {

using Input = std::uint16_t;

// From the fifth on, the checkers of a point share an input. Those in the tray have one each.
inline constexpr int kInputsPerPoint = 5;
inline constexpr int kInputsPerSide = rules::kCheckers + rules::kBar * kInputsPerPoint;
inline constexpr int kInputs = 2 * kInputsPerSide;

// For my checker that is the `height`th on its point, from 1.
constexpr Input my_input(int point, int height) {
    if (point == rules::kOff) return static_cast<Input>(height - 1);
    return static_cast<Input>(rules::kCheckers + (point - 1) * kInputsPerPoint +
                              std::min(height, kInputsPerPoint) - 1);
}
constexpr Input their_input(int point, int height) {
    return static_cast<Input>(kInputsPerSide + my_input(point, height));
}

using Inputs = std::array<Input, 2 * rules::kCheckers>;
Inputs inputs_of(const rules::Board& board);

// One checker's journey.
struct InputChange {
    Input off;
    Input on;
};

}  // namespace ldb::engine

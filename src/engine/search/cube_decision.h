// Whether to double, and how to answer. Equities are as in search.h.
#pragma once

#include <optional>

#include "engine/chances.h"
#include "rules/position.h"

namespace ldb::engine {

// Choices that are this close are as good as each other. It is eXtreme Gammon's bound.
inline constexpr double kNoDifference = 0.001;
inline constexpr double kRoundingError = 1.0 / (1 << 18);

// What the rules and the score make of a double by the player on roll.
struct CubeRights {
    bool may_double = true;
    bool may_beaver = false;
    // Any loss of this game loses the match, doubled or not.
    bool is_free = false;
    // What a double wins if it is passed.
    double single_game = 1;
};

CubeRights cube_rights_in(const rules::Position& position);

struct CubeDecision {
    double no_double = 0;
    double double_take = 0;
    Chances chances;
    CubeRights rights;

    [[nodiscard]] double double_pass() const { return rights.single_game; }
    // After a beaver and the right answer to it; nothing if there can be none.
    [[nodiscard]] std::optional<double> double_beaver() const;
    // After a double and the right answer.
    [[nodiscard]] double doubled() const;
    // Of doubling over not doubling.
    [[nodiscard]] double gain() const;
    [[nodiscard]] bool should_double() const;
    // Also when a beaver is better still.
    [[nodiscard]] bool should_take() const { return double_take <= double_pass(); }
    [[nodiscard]] bool should_beaver() const;
};

// The chance of winning this game that the other player needs to take, given how often each side's
// wins are gammons.
double take_point(const rules::Position& position, const CubeDecision& cube);

}  // namespace ldb::engine

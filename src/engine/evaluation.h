// What the networks say of a board: its chances, and the use that each player can make of the cube.
#pragma once

#include <array>

#include "engine/chances.h"

namespace ldb::engine {

// A player's cube life is the share of a perfectly efficient cube's value that theirs has. It
// depends on the score too, which the networks do not see. So they give the weights of a few terms,
// and CubeModel supplies the terms.
using CubeTerms = std::array<float, 8>;

// Corrections to Janowski's model: all zeros leave it as it is.
struct CubeLife {
    CubeTerms mine{};
    CubeTerms theirs{};
};

// A board as judged at a glance, when a player has moved and the other will roll without doubling.
struct Evaluation {
    Chances chances;
    CubeLife life;

    // As the other player sees it.
    [[nodiscard]] constexpr Evaluation flipped() const {
        return {chances.flipped(), {life.theirs, life.mine}};
    }
};

}  // namespace ldb::engine

// Games of the engine against itself, turned into lessons for its networks.
#pragma once

#include <vector>

#include "engine/net/evaluator.h"
#include "engine/trainer/cube_lessons.h"
#include "engine/trainer/random.h"

namespace ldb::engine {

// A board just after a play, with a better estimate of its worth than the network's own.
struct Lesson {
    rules::Board board;
    Chances chances;
    // Which of the two players of `cube` made the play.
    Who mover = Who::me;
    CubeLessons cube;
};

// All the plays of one roll with the large network's opinion of each, for the sieve to imitate.
struct Ranking {
    rules::Board board;
    std::vector<Successor> plays;
    std::vector<float> points;
};

// The squares of the networks' errors, summed over some lessons.
struct Errors {
    double points = 0;
    // In what a centred cube adds, for money and at a score.
    std::array<double, std::tuple_size_v<CubeLessons>> cube{};

    void operator+=(const Errors& more) {
        points += more.points;
        for (std::size_t i = 0; i < cube.size(); ++i) cube[i] += more.cube[i];
    }
};

struct Experience {
    std::vector<Lesson> lessons;
    std::vector<Ranking> rankings;
    Errors errors;
};

void play_game(const PackedWeights& weights, Random& random, Experience& experience);

}  // namespace ldb::engine

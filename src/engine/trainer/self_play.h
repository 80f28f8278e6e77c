// Games of the engine against itself, turned into lessons for its networks.
#pragma once

#include <vector>

#include "engine/net/evaluator.h"
#include "engine/trainer/random.h"

namespace ldb::engine {

// A board just after a play, with a better estimate of its chances than the network's own.
struct Lesson {
    rules::Board board;
    Chances chances;
};

// All the plays of one roll with the large network's opinion of each, for the sieve to imitate.
struct Ranking {
    rules::Board board;
    std::vector<Successor> plays;
    std::vector<float> points;
};

struct Experience {
    std::vector<Lesson> lessons;
    std::vector<Ranking> rankings;
    // Summed over the lessons: the square of the network's error in points.
    double squared_error = 0;
};

void play_game(const PackedWeights& weights, Random& random, Experience& experience);

}  // namespace ldb::engine

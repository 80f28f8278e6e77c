// Backpropagation: which way each weight should move. Both functions add to `gradient`.
// The pass forward is made with `packed`, the packed form of `network`.
#pragma once

#include "engine/trainer/self_play.h"

namespace ldb::engine {

// Of the cross-entropy of the five chances, plus the squared errors in points and with the cube.
void add_gradient(const Network& network, const PackedNetwork& packed, const Lesson& lesson,
                  Network& gradient);

// Of the cross-entropy between the sieve's odds for the plays and those that their points imply.
void add_gradient(const Sieve& sieve, const Ranking& ranking, Sieve& gradient);

}  // namespace ldb::engine

// The weights as the kernels read them: the two large layers in 16-bit fixed point.
#pragma once

#include "engine/net/network.h"

namespace ldb::engine {

// How 1 is written in the first layer and the features, which must stay between -16 and 16.
inline constexpr float kUnitScale = 2048;
// The same for the second layer's weights, between -8 and 8.
inline constexpr float kWeightScale = 4096;

using FirstSums = Row<kFirstWidth, Fixed>;

struct PackedNetwork {
    Layer<kInputs, kFirstWidth, Fixed> first;
    Row<kSecondWidth> second_bias;
    // Vector units widen the halves of each 16 bytes apart. So a row holds four weights of its
    // first half, four of its second, and so on, and the sums come out in order at any width.
    std::array<Row<kSecondWidth, Fixed>, kFirstWidth + kFeatures> second_rows;
    Layer<kSecondWidth, kThirdWidth> third;
    Layer<kThirdWidth, kOutputWidth> output;
};

struct PackedWeights {
    ByPhase<PackedNetwork> networks;
    ByPhase<Sieve> sieves;
};

void pack(const Network& network, PackedNetwork& packed);
std::unique_ptr<PackedWeights> pack(const Weights& weights);

// Packed by the build, so that a move can afford to consult them.
const PackedWeights& built_in_weights();

}  // namespace ldb::engine

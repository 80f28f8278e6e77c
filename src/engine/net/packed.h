// The weights as the kernels read them: the three hidden layers in 16-bit fixed point.
#pragma once

#include "engine/net/network.h"

namespace ldb::engine {

// How 1 is written in the first layer and the features, which must stay between -16 and 16.
inline constexpr float kUnitScale = 2048;
// The same in the second layer, whose sums can pass 16.
inline constexpr float kSecondUnitScale = 1024;
// The same for the weights of the second and third layers, between -8 and 8.
inline constexpr float kWeightScale = 4096;

using FirstSums = Row<kFirstWidth, Fixed>;

// The time goes on fetching rows from the cache, so they are half the size of floats.
template <int kIn, int kOut>
struct PackedLayer {
    Row<kOut> bias;
    // Vector units widen the halves of each 16 bytes apart. So a row holds four weights of its
    // first half, four of its second, and so on, and the sums come out in order at any width.
    std::array<Row<kOut, Fixed>, kIn> rows;
};

struct PackedNetwork {
    Layer<kInputs, kFirstWidth, Fixed> first;
    PackedLayer<kFirstWidth + kFeatures, kSecondWidth> second;
    PackedLayer<kSecondWidth, kThirdWidth> third;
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

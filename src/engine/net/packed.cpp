#include "engine/net/packed.h"

namespace ldb::engine {
namespace {

void pack_first(const Row<kFirstWidth>& row, FirstSums& packed) {
    for (int i = 0; i < kFirstWidth; ++i) packed[i] = to_fixed(row[i] * kUnitScale);
}

template <int kIn, int kOut>
void pack_layer(const Layer<kIn, kOut>& layer, PackedLayer<kIn, kOut>& packed) {
    packed.bias = layer.bias;
    for (int row = 0; row < kIn; ++row) {
        for (int i = 0; i < kOut; ++i) {
            const int half = i / 4 % 2;
            const float weight = layer.rows[row][half * kOut / 2 + i / 8 * 4 + i % 4];
            packed.rows[row][i] = to_fixed(weight * kWeightScale);
        }
    }
}

}  // namespace

void pack(const Network& network, PackedNetwork& packed) {
    pack_first(network.first.bias, packed.first.bias);
    for (int i = 0; i < kInputs; ++i) pack_first(network.first.rows[i], packed.first.rows[i]);
    pack_layer(network.second, packed.second);
    pack_layer(network.third, packed.third);
    packed.output = network.output;
}

std::unique_ptr<PackedWeights> pack(const Weights& weights) {
    auto packed = std::make_unique<PackedWeights>();
    for (const Phase phase : kPhases) pack(weights.networks[phase], packed->networks[phase]);
    packed->sieves = weights.sieves;
    return packed;
}

}  // namespace ldb::engine

#include "engine/net/packed.h"

namespace ldb::engine {
namespace {

void pack_first(const Row<kFirstWidth>& row, FirstSums& packed) {
    for (int i = 0; i < kFirstWidth; ++i) packed[i] = to_fixed(row[i] * kUnitScale);
}

void pack_second(const Row<kSecondWidth>& row, Row<kSecondWidth, Fixed>& packed) {
    for (int i = 0; i < kSecondWidth; ++i) {
        const int half = i / 4 % 2;
        packed[i] = to_fixed(row[half * kSecondWidth / 2 + i / 8 * 4 + i % 4] * kWeightScale);
    }
}

}  // namespace

void pack(const Network& network, PackedNetwork& packed) {
    pack_first(network.first.bias, packed.first.bias);
    for (int i = 0; i < kInputs; ++i) pack_first(network.first.rows[i], packed.first.rows[i]);
    packed.second_bias = network.second.bias;
    for (std::size_t i = 0; i < packed.second_rows.size(); ++i) {
        pack_second(network.second.rows[i], packed.second_rows[i]);
    }
    packed.third = network.third;
    packed.output = network.output;
}

std::unique_ptr<PackedWeights> pack(const Weights& weights) {
    auto packed = std::make_unique<PackedWeights>();
    for (const Phase phase : kPhases) pack(weights.networks[phase], packed->networks[phase]);
    packed->sieves = weights.sieves;
    return packed;
}

}  // namespace ldb::engine

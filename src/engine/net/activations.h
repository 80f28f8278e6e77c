// What a pass through a network leaves behind.
#pragma once

#include <span>

#include "engine/net/packed.h"

namespace ldb::engine {

// A layer's sums before the rectifier, and which of them are positive.
template <int kWidth, class Number = float>
struct Units {
    Row<kWidth, Number> sums;
    // Written eight at a time, so with room to spare.
    std::array<std::uint16_t, kWidth + 8> active_list;
    std::size_t active_count;

    [[nodiscard]] std::span<const std::uint16_t> active() const {
        return {active_list.data(), active_count};
    }
};

// Everything that an evaluation computes; the trainer works back through it.
struct Activations {
    Units<kFirstWidth, Fixed> first;
    Row<kFeatures> features;
    Units<kSecondWidth> second;
    Units<kThirdWidth> third;
    // In the order of Chances.
    Row<kOutputWidth> outputs;
};

}  // namespace ldb::engine

// What a pass through a network leaves behind.
#pragma once

#include <algorithm>
#include <span>

#include "engine/evaluation.h"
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
    Units<kSecondWidth, Fixed> second;
    Units<kThirdWidth> third;
    // In the order of Chances, and from kFirstCubeOutput in that of CubeLife.
    Row<kOutputWidth> outputs;

    [[nodiscard]] Evaluation evaluation() const {
        static_assert(sizeof(CubeLife) == (kOutputWidth - kFirstCubeOutput) * sizeof(float));
        Evaluation result{.chances = {outputs[0], outputs[1], outputs[2], outputs[3], outputs[4]}};
        auto& [mine, theirs] = result.life;
        std::copy_n(&outputs[kFirstCubeOutput], mine.size(), mine.begin());
        std::copy_n(&outputs[kFirstCubeOutput + mine.size()], theirs.size(), theirs.begin());
        return result;
    }
};

}  // namespace ldb::engine

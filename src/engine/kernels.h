// The networks' arithmetic, in one version for each kind of processor.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "engine/packed.h"
#include "engine/successors.h"

namespace ldb::engine {

// A layer's sums before the rectifier, and which of them are positive.
template <int kWidth, class Number = float>
struct Units {
    Row<kWidth, Number> sums;
    // Written eight at a time, so with room to spare.
    std::array<std::uint8_t, kWidth + 8> active_list;
    std::size_t active_count;

    [[nodiscard]] std::span<const std::uint8_t> active() const {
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

struct Kernels {
    std::string_view name;
    // The first layer's sums for a board.
    void (*start)(const PackedNetwork&, const Inputs&, FirstSums& sums);
    // Evaluates a successor of the board that `sums` belong to.
    void (*finish)(const PackedNetwork&, const FirstSums& sums, const Successor&, Activations&);
    // Writes a score for each successor of the board with these inputs.
    void (*sift)(const Sieve&, const Inputs&, std::span<const Successor>, float* scores);
};

// Those that this processor can run, from the portable ones to the fastest.
std::vector<Kernels> usable_kernels();
const Kernels& fastest_kernels();

}  // namespace ldb::engine

// The networks' arithmetic, in one version for each kind of processor.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "engine/net/activations.h"
#include "engine/net/successors.h"

namespace ldb::engine {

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

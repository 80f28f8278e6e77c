// What a pass through the networks needs from a processor, and the same in plain C++.
#pragma once

#include <cstring>

#include "engine/net/packed.h"

namespace ldb::engine {

// The integers are unsigned so that their sums may wrap on the way to a result that fits.
template <int kBytes>
struct Vectors {
    using Floats [[gnu::vector_size(kBytes), gnu::may_alias]] = float;
    using Words [[gnu::vector_size(kBytes), gnu::may_alias]] = std::uint32_t;
    using Shorts [[gnu::vector_size(kBytes), gnu::may_alias]] = std::uint16_t;
};

// A vector's worth of packed weights, and what to multiply them by.
struct Term {
    const Fixed* weights;
    Fixed factor;
};

template <int kBytes>
struct PlainInstructions : Vectors<kBytes> {
    // A bit for each of sixteen numbers.
    static unsigned positive_bits(const auto* numbers) {
        unsigned bits = 0;
        for (unsigned i = 0; i < 16; ++i) bits |= static_cast<unsigned>(numbers[i] > 0) << i;
        return bits;
    }

    // Of each eight weights, four go to `lows` and four to `highs`.
    template <class Words>
    static void add_products(Term one, Term another, Words& lows, Words& highs) {
        std::array<int, kBytes / sizeof(Fixed)> sums;
        // Left as a loop, it is vectorized.
#pragma GCC unroll 1
        for (std::size_t i = 0; i < sums.size(); ++i) {
            sums[i] = one.weights[i] * one.factor + another.weights[i] * another.factor;
        }
        const auto add_fours = [&](Words& total, std::size_t first) {
            Words fours;
            for (std::size_t i = 0; i < kBytes / 16; ++i) {
                std::memcpy(reinterpret_cast<char*>(&fours) + 16 * i, &sums[first + 8 * i], 16);
            }
            total += fours;
        };
        add_fours(lows, 0);
        add_fours(highs, 4);
    }
};

}  // namespace ldb::engine

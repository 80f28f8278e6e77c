// A pass through the networks, written once for vectors of any width. An instruction set supplies
// `kLanes` and `positive_bits`, which tests sixteen numbers.
#pragma once

#include <cstring>

#include "engine/kernels.h"

namespace ldb::engine {

// For each byte, the positions of its set bits.
inline constexpr auto kSetBits = [] {
    std::array<std::array<std::uint8_t, 8>, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) {
        std::size_t count = 0;
        for (std::uint8_t bit = 0; bit < 8; ++bit) {
            if ((byte >> bit & 1) != 0) table[byte][count++] = bit;
        }
    }
    return table;
}();

template <class Instructions>
class Forward {
public:
    static void start(const Network& network, const Inputs& inputs, Row<kFirstWidth>& sums) {
        sum_inputs(network.first, inputs, sums);
    }

    static void finish(const Network& network, const Row<kFirstWidth>& sums,
                       const Successor& successor, Activations& out) {
        sum_rows(sums, out.first.sums,
                 [&](auto add) { add_changes(network.first, successor, add); });
        find_active(out.first);
        write_features(successor.board, out.features.data());
        sum_rows(network.second.bias, out.second.sums, [&](auto add) {
            add_active(network.second, out.first, add);
            for (std::size_t i = 0; i < kFeatures; ++i) {
                add(network.second.rows[kFirstWidth + i], out.features[i]);
            }
        });
        find_active(out.second);
        sum_rows(network.third.bias, out.third.sums,
                 [&](auto add) { add_active(network.third, out.second, add); });
        find_active(out.third);
        sum_rows(network.output.bias, out.outputs,
                 [&](auto add) { add_active(network.output, out.third, add); });
        squash(out.outputs);
    }

    static void sift(const Sieve& sieve, const Inputs& inputs,
                     std::span<const Successor> successors, float* scores) {
        Row<kSieveWidth> before;
        sum_inputs(sieve.first, inputs, before);
        for (const Successor& successor : successors) {
            Row<kSieveWidth> sums;
            sum_rows(before, sums, [&](auto add) { add_changes(sieve.first, successor, add); });
            Vector products{};
            for (int i = 0; i < kSieveWidth; i += kLanes) {
                const Vector sum = vector_at(sums, i);
                products += (sum > 0 ? sum : Vector{}) * vector_at(sieve.output, i);
            }
            std::array<float, 4> quarters{};
            for (unsigned lane = 0; lane < unsigned{kLanes}; ++lane)
                quarters[lane % 4] += products[lane];
            *scores++ = (quarters[0] + quarters[2]) + (quarters[1] + quarters[3]);
        }
    }

private:
    using Vector = typename Instructions::Vector;
    static constexpr int kLanes = sizeof(Vector) / sizeof(float);

    template <int kWidth>
    static const Vector& vector_at(const Row<kWidth>& row, int first) {
        return *reinterpret_cast<const Vector*>(row.data() + first);
    }
    template <int kWidth>
    static Vector& vector_at(Row<kWidth>& row, int first) {
        return *reinterpret_cast<Vector*>(row.data() + first);
    }

    // `out` becomes `base` and the rows that `terms` adds, a strip at a time so that the running
    // sums stay in registers.
    template <int kWidth, class Terms>
    static void sum_rows(const Row<kWidth>& base, Row<kWidth>& out, Terms terms) {
        constexpr int kStrip = std::min(8, kWidth / kLanes);
        for (int first = 0; first < kWidth; first += kStrip * kLanes) {
            Vector sums[kStrip];
#pragma GCC unroll 8
            for (int i = 0; i < kStrip; ++i) sums[i] = vector_at(base, first + i * kLanes);
            terms([&](const Row<kWidth>& row, float factor) {
#pragma GCC unroll 8
                for (int i = 0; i < kStrip; ++i) {
                    sums[i] += factor * vector_at(row, first + i * kLanes);
                }
            });
#pragma GCC unroll 8
            for (int i = 0; i < kStrip; ++i) vector_at(out, first + i * kLanes) = sums[i];
        }
    }

    template <int kWidth>
    static void sum_inputs(const Layer<kInputs, kWidth>& layer, const Inputs& inputs,
                           Row<kWidth>& out) {
        sum_rows(layer.bias, out, [&](auto add) {
            for (const Input input : inputs) add(layer.rows[input], 1);
        });
    }

    static void add_changes(const auto& layer, const Successor& successor, auto add) {
        for (const InputChange change : successor.changes()) {
            add(layer.rows[change.off], -1);
            add(layer.rows[change.on], 1);
        }
    }

    static void add_active(const auto& layer, const auto& units, auto add) {
        for (const std::uint8_t unit : units.active()) add(layer.rows[unit], units.sums[unit]);
    }

    template <int kWidth>
    static void find_active(Units<kWidth>& units) {
        static_assert(kWidth <= 256, "a unit's number must fit in a byte");
        std::size_t count = 0;
        const auto append = [&](unsigned bits, unsigned first) {
            const std::uint64_t numbers =
                std::bit_cast<std::uint64_t>(kSetBits[bits]) + first * 0x0101010101010101U;
            std::memcpy(units.active_list.data() + count, &numbers, sizeof numbers);
            count += static_cast<std::size_t>(std::popcount(bits));
        };
        for (unsigned first = 0; first < kWidth; first += 16) {
            const unsigned bits = Instructions::positive_bits(units.sums.data() + first);
            append(bits & 0xFF, first);
            append(bits >> 8, first + 8);
        }
        units.active_count = count;
    }

    // The logistic function, with exp(x) as the 64th power of the series for exp(x / 64).
    static void squash(Row<kOutputWidth>& outputs) {
        for (int first = 0; first < 8; first += kLanes) {
            Vector x = vector_at(outputs, first) * (-1.0F / 64);
            x = x > 0.4F ? Vector{} + 0.4F : x;
            x = x < -0.4F ? Vector{} - 0.4F : x;
            Vector power = 1 + x * (1 + x * (0.5F + x * (1.0F / 6 + x * (1.0F / 24))));
            for (int i = 0; i < 6; ++i) power *= power;
            vector_at(outputs, first) = 1 / (1 + power);
        }
    }
};

}  // namespace ldb::engine

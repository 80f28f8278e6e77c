// A pass through the networks, written once for vectors of any width.
#pragma once

#include <cstring>

#include "engine/net/activations.h"
#include "engine/net/instructions.h"
#include "engine/net/successors.h"

namespace ldb::engine {

// For each byte, the positions of its set bits.
inline constexpr auto kSetBits = [] {
    std::array<std::array<std::uint16_t, 8>, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) {
        std::size_t count = 0;
        for (std::uint16_t bit = 0; bit < 8; ++bit) {
            if ((byte >> bit & 1) != 0) table[byte][count++] = bit;
        }
    }
    return table;
}();

template <class Instructions>
class Forward {
public:
    static void start(const PackedNetwork& network, const Inputs& inputs, FirstSums& sums) {
        sum_inputs(network.first, inputs, sums);
    }

    static void finish(const PackedNetwork& network, const FirstSums& sums,
                       const Successor& successor, Activations& out) {
        sum_rows(network.first, sums, out.first.sums,
                 [&](auto add) { add_changes(successor, add); });
        find_active(out.first);
        write_features(successor.board, out.features.data());
        Row<kFeatures, Fixed> features;
        to_units(out.features, kUnitScale, features);
        Row<kSecondWidth> second;
        sum_packed(network.second, kUnitScale, second, [&](auto add) {
            add_pairs(out.first, add);
            for (std::size_t n = 0; n < kFeatures; n += 2) {
                add(kFirstWidth + n, features[n], kFirstWidth + n + 1, features[n + 1]);
            }
        });
        to_units(second, kSecondUnitScale, out.second.sums);
        find_active(out.second);
        sum_packed(network.third, kSecondUnitScale, out.third.sums,
                   [&](auto add) { add_pairs(out.second, add); });
        find_active(out.third);
        sum_outputs(network.output, out);
        squash(out.outputs);
    }

    static void sift(const Sieve& sieve, const Inputs& inputs,
                     std::span<const Successor> successors, float* scores) {
        Row<kSieveWidth> before;
        sum_inputs(sieve.first, inputs, before);
        for (const Successor& successor : successors) {
            Row<kSieveWidth> sums;
            sum_rows(sieve.first, before, sums, [&](auto add) { add_changes(successor, add); });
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
    using Vector = typename Instructions::Floats;
    using Shorts = typename Instructions::Shorts;
    using Words = typename Instructions::Words;
    using SignedWords = decltype(Words{} < Words{});
    static constexpr int kLanes = sizeof(Vector) / sizeof(float);

    template <int kWidth>
    static const Vector& vector_at(const Row<kWidth>& row, int first) {
        return *reinterpret_cast<const Vector*>(row.data() + first);
    }
    template <int kWidth>
    static Vector& vector_at(Row<kWidth>& row, int first) {
        return *reinterpret_cast<Vector*>(row.data() + first);
    }

    // `out` becomes `base` plus the rows of the layer that `terms` names, each with its factor. It
    // takes a strip at a time, so that the running sums stay in registers.
    template <int kIn, int kWidth, class Number>
    static void sum_rows(const Layer<kIn, kWidth, Number>& layer, const Row<kWidth, Number>& base,
                         Row<kWidth, Number>& out, auto terms) {
        using Sum = std::conditional_t<std::is_same_v<Number, Fixed>, Shorts, Vector>;
        using Factor = std::conditional_t<std::is_same_v<Number, Fixed>, std::uint16_t, float>;
        constexpr std::size_t kVectors = sizeof out / sizeof(Sum);
        constexpr std::size_t kStrip = std::min<std::size_t>(8, kVectors);
        for (std::size_t first = 0; first < kVectors; first += kStrip) {
            Sum sums[kStrip];
            const auto each = [&](const Row<kWidth, Number>& row, auto use) {
#pragma GCC unroll 8
                for (std::size_t i = 0; i < kStrip; ++i) {
                    Sum part;
                    std::memcpy(&part, &row[(first + i) * (kWidth / kVectors)], sizeof part);
                    use(sums[i], part);
                }
            };
            each(base, [](Sum& sum, const Sum& part) { sum = part; });
            terms([&](std::size_t row, auto factor) {
                each(layer.rows[row],
                     [&](Sum& sum, const Sum& part) { sum += static_cast<Factor>(factor) * part; });
            });
#pragma GCC unroll 8
            for (std::size_t i = 0; i < kStrip; ++i) {
                std::memcpy(&out[(first + i) * (kWidth / kVectors)], &sums[i], sizeof(Sum));
            }
        }
    }

    // Most of the work. Integer vector units multiply and add two rows at once, so `pairs` names
    // two at a time, each with its factor, in which 1 is written as `scale`.
    template <int kIn, int kWidth>
    static void sum_packed(const PackedLayer<kIn, kWidth>& layer, float scale, Row<kWidth>& out,
                           auto pairs) {
        constexpr int kHalf = kWidth / 2;
        constexpr int kStrip = 4;
        for (int first = 0; first < kHalf; first += kStrip * kLanes) {
            Words lows[kStrip] = {};
            Words highs[kStrip] = {};
            pairs(
                [&](std::size_t one, Fixed one_factor, std::size_t another, Fixed another_factor) {
                    const Fixed* const a = layer.rows[one].data() + 2 * first;
                    const Fixed* const b = layer.rows[another].data() + 2 * first;
#pragma GCC unroll 4
                    for (int i = 0; i < kStrip; ++i) {
                        Instructions::add_products({a + 2 * i * kLanes, one_factor},
                                                   {b + 2 * i * kLanes, another_factor}, lows[i],
                                                   highs[i]);
                    }
                });
            const auto store = [&](const Words& sums, int at) {
                const Vector scaled = __builtin_convertvector(SignedWords(sums), Vector);
                vector_at(out, at) = vector_at(layer.bias, at) + scaled / (scale * kWeightScale);
            };
#pragma GCC unroll 4
            for (int i = 0; i < kStrip; ++i) {
                store(lows[i], first + i * kLanes);
                store(highs[i], first + i * kLanes + kHalf);
            }
        }
    }

    // So narrow a layer would wait on each sum for the one before, so two rows are added first.
    static void sum_outputs(const Layer<kThirdWidth, kOutputWidth>& layer, Activations& out) {
        constexpr int kVectors = kOutputWidth / kLanes;
        Vector sums[kVectors] = {};
        add_pairs(out.third, [&](std::size_t one, float one_factor, std::size_t another,
                                 float another_factor) {
#pragma GCC unroll 8
            for (int i = 0; i < kVectors; ++i) {
                sums[i] += one_factor * vector_at(layer.rows[one], i * kLanes) +
                           another_factor * vector_at(layer.rows[another], i * kLanes);
            }
        });
        for (int i = 0; i < kVectors; ++i) {
            vector_at(out.outputs, i * kLanes) = vector_at(layer.bias, i * kLanes) + sums[i];
        }
    }

    template <int kWidth>
    static void to_units(const Row<kWidth>& numbers, float scale, Row<kWidth, Fixed>& units) {
        for (int i = 0; i < kWidth; ++i) units[i] = to_fixed(numbers[i] * scale);
    }

    static void sum_inputs(const auto& layer, const Inputs& inputs, auto& out) {
        sum_rows(layer, layer.bias, out, [&](auto add) {
            for (const Input input : inputs) add(input, 1);
        });
    }

    static void add_changes(const Successor& successor, auto add) {
        for (const InputChange change : successor.changes()) {
            add(change.off, -1);
            add(change.on, 1);
        }
    }

    static void add_pairs(const auto& units, auto add) {
        const std::span<const std::uint16_t> active = units.active();
        for (std::size_t n = 1; n < active.size(); n += 2) {
            add(active[n - 1], units.sums[active[n - 1]], active[n], units.sums[active[n]]);
        }
        if (active.size() % 2 != 0) add(active.back(), units.sums[active.back()], 0, 0);
    }

    template <int kWidth, class Number>
    static void find_active(Units<kWidth, Number>& units) {
        std::size_t count = 0;
        const auto append = [&](unsigned bits, unsigned first) {
            Vectors<16>::Shorts numbers;
            std::memcpy(&numbers, kSetBits[bits].data(), sizeof numbers);
            numbers += static_cast<std::uint16_t>(first);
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

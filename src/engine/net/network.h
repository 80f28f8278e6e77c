// The shapes of the neural networks, and the file that holds their weights.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "base/result.h"
#include "engine/net/features.h"
#include "engine/net/inputs.h"
#include "engine/net/phase.h"

namespace ldb::engine {

using Fixed = std::int16_t;

// Rounded, and cut to fit.
inline Fixed to_fixed(float scaled) {
    const auto whole = static_cast<int>(scaled + __builtin_copysignf(0.5F, scaled));
    return static_cast<Fixed>(std::clamp(whole, -32767, 32767));
}

template <int kWidth, class Number = float>
struct alignas(64) Row : std::array<Number, kWidth> {};

// A row of weights for each input, so that an input that is zero costs nothing.
template <int kIn, int kOut, class Number = float>
struct Layer {
    Row<kOut, Number> bias;
    std::array<Row<kOut, Number>, kIn> rows;
};

inline constexpr int kFirstWidth = 512;
inline constexpr int kSecondWidth = 128;
inline constexpr int kThirdWidth = 128;
// The five chances, padded to the widest vector, and then the numbers of a CubeLife.
inline constexpr int kFirstCubeOutput = 16;
inline constexpr int kOutputWidth = 32;
inline constexpr int kSieveWidth = 32;

// Evaluates for the player who has just moved. The features change with every play, so they
// join at the second layer and leave the first to be updated step by step.
struct Network {
    Layer<kInputs, kFirstWidth> first;
    Layer<kFirstWidth + kFeatures, kSecondWidth> second;
    Layer<kSecondWidth, kThirdWidth> third;
    Layer<kThirdWidth, kOutputWidth> output;
};

// A tiny network that picks the plays worth showing to the large one. Its score is the logarithm
// of the odds that a play is the best of its roll.
struct Sieve {
    Layer<kInputs, kSieveWidth> first;
    Row<kSieveWidth> output;
};

struct Weights {
    ByPhase<Network> networks;
    ByPhase<Sieve> sieves;
};

// Any of the structures above as the plain run of numbers that it is.
template <class Part>
auto numbers_of(Part& part) {
    using Number = std::conditional_t<std::is_const_v<Part>, const float, float>;
    return std::span{reinterpret_cast<Number*>(&part), sizeof part / sizeof(Number)};
}

// The file is the numbers in order, each a count of 2048ths in two bytes, the low one first.
inline constexpr std::size_t kWeightsFileSize = sizeof(Weights) / sizeof(float) * 2;
std::string encode_weights(const Weights& weights);
Result<std::unique_ptr<Weights>> decode_weights(std::string_view bytes);

}  // namespace ldb::engine

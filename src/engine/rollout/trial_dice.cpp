#include "engine/rollout/trial_dice.h"

namespace ldb::engine {
namespace {

// The output function of SplitMix64.
std::uint64_t scrambled(std::uint64_t bits) {
    bits += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

}  // namespace

rules::Dice trial_dice(std::uint64_t seed, int trial, int turn) {
    const auto number = static_cast<std::uint64_t>(trial);
    const std::uint64_t of_turn = scrambled(scrambled(seed) + static_cast<std::uint64_t>(turn));
    // The strides share no factor with 36, and spread a short run over all the faces.
    const std::uint64_t drawn =
        turn == 0   ? of_turn % kWaysToRoll + 7 * number
        : turn == 1 ? of_turn % kWaysToRoll + 11 * number + 13 * (number / kWaysToRoll)
                    : scrambled(of_turn + scrambled(number));
    const auto way = static_cast<int>(drawn % kWaysToRoll);
    return *rules::Dice::from(way / 6 + 1, way % 6 + 1);
}

}  // namespace ldb::engine

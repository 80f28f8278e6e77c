#include "engine/net/network.h"

#include "base/format.h"

namespace ldb::engine {
namespace {

constexpr float kStepsPerUnit = 2048;

}  // namespace

std::string encode_weights(const Weights& weights) {
    std::string bytes;
    bytes.reserve(kWeightsFileSize);
    for (const float number : numbers_of(weights)) {
        const Fixed steps = to_fixed(number * kStepsPerUnit);
        bytes += static_cast<char>(steps & 0xFF);
        bytes += static_cast<char>(steps >> 8);
    }
    return bytes;
}

Result<std::unique_ptr<Weights>> decode_weights(std::string_view bytes) {
    if (bytes.size() != kWeightsFileSize) {
        return Error{fmt::format("the weights are {} bytes long, but these networks need {}",
                                 bytes.size(), kWeightsFileSize)};
    }
    auto weights = std::make_unique<Weights>();
    const auto numbers = numbers_of(*weights);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const auto low = static_cast<std::uint8_t>(bytes[2 * i]);
        const auto high = static_cast<std::uint8_t>(bytes[2 * i + 1]);
        numbers[i] = static_cast<float>(static_cast<std::int16_t>(high << 8 | low)) / kStepsPerUnit;
    }
    return weights;
}

}  // namespace ldb::engine

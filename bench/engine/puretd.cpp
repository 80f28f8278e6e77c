#include "bench/engine/puretd.h"

#include <algorithm>
#include <bit>
#include <limits>

#include "rules/legal_plays.h"

namespace ldb::bench {
namespace {

constexpr std::array<std::size_t, 6> kLayerSizes{200, 512, 512, 256, 256, 1};

// The file holds little-endian floats.
float take_float(std::string_view& bytes) {
    if (bytes.size() < sizeof(float)) throw std::runtime_error{"PureTD's weights are cut short"};
    std::uint32_t bits = 0;
    for (std::size_t i = sizeof bits; i-- > 0;) {
        bits = bits << 8 | static_cast<std::uint8_t>(bytes[i]);
    }
    bytes.remove_prefix(sizeof bits);
    return std::bit_cast<float>(bits);
}

// Both sides' points are in the numbering of the player on roll.
std::vector<float> board_inputs(const rules::Board& board) {
    std::vector<float> inputs;
    const auto add = [&](int count, float scale) {
        inputs.push_back(static_cast<float>(count) * scale);
    };
    for (const bool is_mine : {true, false}) {
        const rules::Checkers& checkers = is_mine ? board.mine : board.theirs;
        for (int point = 1; point < rules::kBar; ++point) {
            const int count = checkers.on(is_mine ? point : rules::opposite(point));
            for (const int least : {1, 2, 3}) add(count >= least ? 1 : 0, 1);
            add(std::max(0, count - 3), 0.5F);
        }
        add(checkers.on(rules::kBar), 0.5F);
        add(checkers.on(rules::kOff), 1.0F / rules::kCheckers);
    }
    return inputs;
}

}  // namespace

PureTdPlayer::PureTdPlayer(const std::string& weights_path) {
    const std::string file = required(read_file(weights_path, 64 * kMegabyte));
    std::string_view bytes = file;
    for (std::size_t i = 1; i < kLayerSizes.size(); ++i) {
        Layer& layer = layers_.emplace_back();
        layer.bias.resize(kLayerSizes[i]);
        layer.rows.assign(kLayerSizes[i - 1], layer.bias);
        for (std::size_t unit = 0; unit < layer.bias.size(); ++unit) {
            for (std::vector<float>& row : layer.rows) row[unit] = take_float(bytes);
        }
        for (float& bias : layer.bias) bias = take_float(bytes);
    }
    if (!bytes.empty()) throw std::runtime_error{weights_path + ": not PureTD's weights"};
}

float PureTdPlayer::equity(const rules::Position& position, Moment moment) const {
    const std::optional<rules::Side> owner = position.cube.owner;
    std::vector<float> units = board_inputs(position.board);
    for (const bool is_on : {!owner, owner == position.turn, owner == other(position.turn),
                             moment == Moment::may_double && may_double(position)}) {
        units.push_back(is_on ? 1 : 0);
    }
    for (const Layer& layer : layers_) {
        std::vector<float> sums = layer.bias;
        for (std::size_t in = 0; in < units.size(); ++in) {
            // This also rectifies the hidden units.
            const float unit = units[in];
            if (unit <= 0) continue;
            for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += unit * layer.rows[in][i];
        }
        units = std::move(sums);
    }
    return units.front();
}

rules::Board PureTdPlayer::play(const rules::Position& with_dice) const {
    rules::Board best = with_dice.board;
    float least_for_them = std::numeric_limits<float>::infinity();
    for (const auto& [steps, after] : rules::legal_plays(with_dice.board, *with_dice.dice)) {
        if (after.is_over()) return after;
        const float for_them = equity(next_turn(with_dice, after), Moment::may_double);
        if (for_them < least_for_them) {
            least_for_them = for_them;
            best = after;
        }
    }
    return best;
}

CubeVerdict PureTdPlayer::decide_cube(const rules::Position& position) const {
    const float no_double = equity(position, Moment::rolling);
    const float taken = 2 * equity(after_take(position), Moment::rolling);
    // Under the Jacoby rule nothing is too good for the first double.
    const bool cashes = taken > 1 && !position.cube.owner;
    return {.doubles = cashes || std::min(taken, 1.0F) > no_double, .takes = taken <= 1};
}

}  // namespace ldb::bench

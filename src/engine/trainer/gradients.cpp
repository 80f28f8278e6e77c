#include "engine/trainer/gradients.h"

#include <algorithm>
#include <cmath>

namespace ldb::engine {
namespace {

// With this, an error in all the cubeful equities counts about as much as the same in points.
constexpr float kCubeWeight = 0.3F;

template <int kWidth>
void add_scaled(Row<kWidth>& __restrict sum, const Row<kWidth>& __restrict row, float factor) {
#pragma GCC unroll 32
    for (int i = 0; i < kWidth; ++i) sum[i] += factor * row[i];
}

template <int kWidth>
float dot(const Row<kWidth>& a, const Row<kWidth>& b) {
    constexpr int kParts = std::min(kWidth, 32);
    std::array<float, kParts> parts{};
    for (int first = 0; first < kWidth; first += kParts) {
        for (int i = 0; i < kParts; ++i) parts[i] += a[first + i] * b[first + i];
    }
    float sum = 0;
    for (const float part : parts) sum += part;
    return sum;
}

// Takes the error of a layer's sums, and returns that of the units that feed it. In those, 1
// is written as `scale`.
template <int kIn, int kOut, int kWidth, class Number>
Row<kWidth> back_through(const Layer<kIn, kOut>& layer, const Units<kWidth, Number>& units,
                         float scale, const Row<kOut>& error, Layer<kIn, kOut>& gradient) {
    Row<kWidth> earlier{};
    add_scaled(gradient.bias, error, 1);
    for (const std::uint16_t unit : units.active()) {
        add_scaled(gradient.rows[unit], error, units.sums[unit] / scale);
        earlier[unit] = dot(layer.rows[unit], error);
    }
    return earlier;
}

template <int kWidth>
void back_to_inputs(const Inputs& inputs, const Row<kWidth>& error,
                    Layer<kInputs, kWidth>& gradient) {
    add_scaled(gradient.bias, error, 1);
    for (const Input input : inputs) add_scaled(gradient.rows[input], error, 1);
}

Row<kOutputWidth> output_error(const Activations& pass, const Lesson& lesson) {
    const Row<kOutputWidth>& out = pass.outputs;
    const Chances& target = lesson.chances;
    const Evaluation estimated = pass.evaluation();
    constexpr std::array kPoints{2.0F, 1.0F, 1.0F, -1.0F, -1.0F};
    const std::array wanted{target.win, target.win_gammon, target.win_backgammon,
                            target.lose_gammon, target.lose_backgammon};
    const float excess = estimated.chances.points() - target.points();
    Row<kOutputWidth> error{};
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        error[i] = out[i] - wanted[i] + 3 * excess * kPoints[i] * out[i] * (1 - out[i]);
    }
    const auto [mine, theirs] = cube_error(lesson.cube, {target, estimated.life}, lesson.mover);
    for (std::size_t i = 0; i < mine.size(); ++i) {
        error[kFirstCubeOutput + i] = kCubeWeight * mine[i];
        error[kFirstCubeOutput + mine.size() + i] = kCubeWeight * theirs[i];
    }
    return error;
}

std::vector<float> softmax(std::vector<float> scores, float scale) {
    const float best = std::ranges::max(scores);
    float sum = 0;
    for (float& score : scores) sum += score = std::exp((score - best) * scale);
    for (float& score : scores) score /= sum;
    return scores;
}

}  // namespace

void add_gradient(const Network& network, const PackedNetwork& packed, const Lesson& lesson,
                  Network& gradient) {
    const Inputs inputs = inputs_of(lesson.board);
    FirstSums sums;
    Activations pass;
    fastest_kernels().start(packed, inputs, sums);
    fastest_kernels().finish(packed, sums, {.board = lesson.board}, pass);

    const auto output = output_error(pass, lesson);
    const auto third = back_through(network.output, pass.third, 1, output, gradient.output);
    const auto second =
        back_through(network.third, pass.second, kSecondUnitScale, third, gradient.third);
    const auto first =
        back_through(network.second, pass.first, kUnitScale, second, gradient.second);
    for (int i = 0; i < kFeatures; ++i) {
        add_scaled(gradient.second.rows[kFirstWidth + i], second, pass.features[i]);
    }
    back_to_inputs(inputs, first, gradient.first);
}

void add_gradient(const Sieve& sieve, const Ranking& ranking, Sieve& gradient) {
    const Inputs inputs = inputs_of(ranking.board);
    std::vector<float> scores(ranking.plays.size());
    fastest_kernels().sift(sieve, inputs, ranking.plays, scores.data());
    const std::vector<float> odds = softmax(scores, 1);
    // The plays of a race lie closer together.
    const float sharpness = is_race(ranking.board) ? 400 : 80;
    const std::vector<float> wanted = softmax(ranking.points, sharpness);

    Row<kSieveWidth> before = sieve.first.bias;
    for (const Input input : inputs) add_scaled(before, sieve.first.rows[input], 1);
    Row<kSieveWidth> shared_error{};
    for (std::size_t n = 0; n < odds.size(); ++n) {
        const float excess = odds[n] - wanted[n];
        if (std::abs(excess) < 1e-4F) continue;
        Row<kSieveWidth> sums = before;
        for (const InputChange change : ranking.plays[n].changes()) {
            add_scaled(sums, sieve.first.rows[change.off], -1);
            add_scaled(sums, sieve.first.rows[change.on], 1);
        }
        Row<kSieveWidth> error;
        for (int i = 0; i < kSieveWidth; ++i) {
            gradient.output[i] += excess * std::max(sums[i], 0.0F);
            error[i] = sums[i] > 0 ? excess * sieve.output[i] : 0;
        }
        for (const InputChange change : ranking.plays[n].changes()) {
            add_scaled(gradient.first.rows[change.off], error, -1);
            add_scaled(gradient.first.rows[change.on], error, 1);
        }
        add_scaled(shared_error, error, 1);
    }
    back_to_inputs(inputs, shared_error, gradient.first);
}

}  // namespace ldb::engine

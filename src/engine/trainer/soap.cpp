#include "engine/trainer/soap.h"

namespace ldb::engine {
namespace {

// The axes drift slowly, so after the first steps they are not worth following at every one.
constexpr int kEarlySteps = 20;
constexpr int kStepsPerSample = 4;
constexpr int kStepsPerRefinement = 40;
constexpr float kSampleShare = 0.03F;

}  // namespace

Soap::Axes::Axes(std::size_t size)
    : covariance{size, size}, as_rows{Matrix::identity(size)}, as_columns{as_rows} {}

void Soap::Axes::refine() {
    float trace = 1e-10F;
    for (std::size_t i = 0; i < covariance.height(); ++i) trace += covariance[i][i];
    // The ridge keeps an axis for the units that never fire.
    Matrix ridged = covariance;
    for (float& number : ridged.numbers()) number /= trace;
    for (std::size_t i = 0; i < ridged.height(); ++i) ridged[i][i] += 1e-5F;
    as_rows = as_rows * ridged;
    // The second pass removes what rounding left in the first.
    as_rows.make_rows_orthonormal();
    as_rows.make_rows_orthonormal();
    as_columns = as_rows.transposed();
}

Soap::Soap(std::size_t height, std::size_t width, Rotation rotation)
    : rotation_{rotation},
      gradient_{height, width},
      inputs_{height},
      outputs_{width},
      adam_{gradient_.numbers().size()} {}

void Soap::scale(std::span<float> gradient) {
    if (rotation_ == Rotation::fixed) return adam_.scale(gradient);
    std::ranges::copy(gradient, gradient_.numbers().begin());
    const bool is_early = ++steps_ <= kEarlySteps;
    if (is_early || steps_ % kStepsPerSample == 0) {
        const Matrix transposed = gradient_.transposed();
        inputs_.covariance.approach(gradient_ * transposed, kSampleShare);
        outputs_.covariance.approach(transposed * gradient_, kSampleShare);
    }
    if (is_early || steps_ % kStepsPerRefinement == 0) {
        inputs_.refine();
        outputs_.refine();
    }
    Matrix rotated = inputs_.as_rows * gradient_ * outputs_.as_columns;
    adam_.scale(rotated.numbers());
    Matrix step = inputs_.as_columns * rotated * outputs_.as_rows;
    // No step is taken until the axes have settled.
    if (is_early) std::ranges::fill(step.numbers(), 0.0F);
    std::ranges::copy(step.numbers().first(gradient.size()), gradient.begin());
}

}  // namespace ldb::engine

#include "engine/trainer/matrix.h"

#include <cmath>

namespace ldb::engine {
namespace {

using Vector [[gnu::vector_size(32), gnu::aligned(4), gnu::may_alias]] = float;
constexpr std::size_t kLanes = Matrix::kTile / 2;
constexpr std::size_t kTileRows = 4;

void multiply_tile(const Matrix& a, const Matrix& strip, std::size_t row, std::size_t column,
                   Matrix& product) {
    Vector sums[kTileRows][2] = {};
    for (std::size_t k = 0; k < a.width(); ++k) {
        const auto* halves = reinterpret_cast<const Vector*>(strip[k]);
        for (std::size_t i = 0; i < kTileRows; ++i) {
            sums[i][0] += a[row + i][k] * halves[0];
            sums[i][1] += a[row + i][k] * halves[1];
        }
    }
    for (std::size_t i = 0; i < kTileRows; ++i) {
        *reinterpret_cast<Vector*>(product[row + i] + column) = sums[i][0];
        *reinterpret_cast<Vector*>(product[row + i] + column + kLanes) = sums[i][1];
    }
}

float dot(const float* a, const float* b, std::size_t size) {
    float sum = 0;
    for (std::size_t i = 0; i < size; ++i) sum += a[i] * b[i];
    return sum;
}

}  // namespace

Matrix Matrix::identity(std::size_t size) {
    Matrix matrix{size, size};
    for (std::size_t i = 0; i < matrix.height_; ++i) matrix[i][i] = 1;
    return matrix;
}

Matrix Matrix::transposed() const {
    Matrix result{width_, height_};
    for (std::size_t row = 0; row < height_; ++row) {
        for (std::size_t column = 0; column < width_; ++column) {
            result[column][row] = (*this)[row][column];
        }
    }
    return result;
}

Matrix Matrix::operator*(const Matrix& other) const {
    Matrix product{height_, other.width_};
    // A column of tiles is copied together first; spread out, it would not stay in the cache.
    Matrix strip{other.height_, kTile};
    for (std::size_t column = 0; column < other.width_; column += kTile) {
        for (std::size_t k = 0; k < other.height_; ++k) {
            for (std::size_t i = 0; i < kTile; ++i) strip[k][i] = other[k][column + i];
        }
        for (std::size_t row = 0; row < height_; row += kTileRows) {
            multiply_tile(*this, strip, row, column, product);
        }
    }
    return product;
}

void Matrix::approach(const Matrix& other, float share) {
    for (std::size_t i = 0; i < numbers_.size(); ++i) {
        numbers_[i] += share * (other.numbers_[i] - numbers_[i]);
    }
}

void Matrix::make_rows_orthonormal() {
    for (std::size_t row = 0; row < height_; ++row) {
        float* const current = (*this)[row];
        for (std::size_t earlier = 0; earlier < row; ++earlier) {
            const float* const unit = (*this)[earlier];
            const float overlap = dot(current, unit, width_);
            for (std::size_t i = 0; i < width_; ++i) current[i] -= overlap * unit[i];
        }
        const float scale = 1 / std::sqrt(dot(current, current, width_));
        for (std::size_t i = 0; i < width_; ++i) current[i] *= scale;
    }
}

}  // namespace ldb::engine

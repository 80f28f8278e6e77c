#include "engine/trainer/matrix.h"

#include <cmath>
#include <cstring>

namespace ldb::engine {
namespace {

// As wide as the registers, and as many rows as keep eight sums in them.
#ifdef __AVX512F__
constexpr std::size_t kLanes = 16;
#else
constexpr std::size_t kLanes = 8;
#endif
using Vector [[gnu::vector_size(kLanes * sizeof(float))]] = float;
constexpr std::size_t kParts = Matrix::kTile / kLanes;
constexpr std::size_t kTileRows = 8 / kParts;

// Vectors are copied in and out, since a matrix is not aligned for them.
void multiply_tile(const Matrix& a, const Matrix& strip, std::size_t row, std::size_t column,
                   Matrix& product) {
    Vector sums[kTileRows][kParts] = {};
    for (std::size_t k = 0; k < a.width(); ++k) {
        for (std::size_t part = 0; part < kParts; ++part) {
            Vector numbers;
            std::memcpy(&numbers, strip[k] + part * kLanes, sizeof numbers);
            for (std::size_t i = 0; i < kTileRows; ++i) sums[i][part] += a[row + i][k] * numbers;
        }
    }
    for (std::size_t i = 0; i < kTileRows; ++i) {
        std::memcpy(product[row + i] + column, sums[i], sizeof sums[i]);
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

// The little linear algebra that the optimizer needs.
#pragma once

#include <span>
#include <vector>

namespace ldb::engine {

class Matrix {
public:
    // Both sizes are rounded up to whole tiles, so that a product has no ragged edges.
    static constexpr std::size_t kTile = 16;

    Matrix(std::size_t height, std::size_t width)
        : height_{padded(height)}, width_{padded(width)}, numbers_(height_ * width_) {}
    static Matrix identity(std::size_t size);

    [[nodiscard]] std::size_t height() const { return height_; }
    [[nodiscard]] std::size_t width() const { return width_; }
    // Row by row.
    [[nodiscard]] std::span<float> numbers() { return numbers_; }
    [[nodiscard]] float* operator[](std::size_t row) { return &numbers_[row * width_]; }
    [[nodiscard]] const float* operator[](std::size_t row) const { return &numbers_[row * width_]; }

    [[nodiscard]] Matrix transposed() const;
    [[nodiscard]] Matrix operator*(const Matrix& other) const;
    // Moves this share of the way to `other`.
    void approach(const Matrix& other, float share);
    // Gram-Schmidt, from the first row down.
    void make_rows_orthonormal();

private:
    static std::size_t padded(std::size_t size) { return (size + kTile - 1) / kTile * kTile; }

    std::size_t height_;
    std::size_t width_;
    std::vector<float> numbers_;
};

}  // namespace ldb::engine

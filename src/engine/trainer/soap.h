// The SOAP optimizer (Vyas and others, 2024): Adam along the principal axes of a layer's gradients.
// The inputs of a board are strongly correlated, which slows plain Adam once the errors are small.
#pragma once

#include "engine/trainer/adam.h"
#include "engine/trainer/matrix.h"

namespace ldb::engine {

// Fixed axes make it plain Adam.
enum class Rotation { fixed, principal };

class Soap {
public:
    // The width is a multiple of Matrix::kTile.
    Soap(std::size_t height, std::size_t width, Rotation rotation);

    // Replaces a gradient by the step to take against it, for a rate of 1.
    void scale(std::span<float> gradient);

private:
    // The eigenvectors of a running covariance, followed by orthogonal iteration.
    struct Axes {
        explicit Axes(std::size_t size);
        void refine();

        Matrix covariance;
        Matrix as_rows;
        Matrix as_columns;
    };

    Rotation rotation_;
    Matrix gradient_;
    Axes inputs_;
    Axes outputs_;
    Adam adam_;
    int steps_ = 0;
};

}  // namespace ldb::engine

// The Adam optimizer: each weight moves by its mean gradient over its root-mean-square gradient.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

namespace ldb::engine {

class Adam {
public:
    explicit Adam(std::size_t size) : means_(size), squares_(size) {}

    // Replaces a gradient by the step to take against it, for a rate of 1.
    void scale(std::span<float> gradient) {
        ++steps_;
        const float mean_share = std::max(0.1F, 1 / steps_);
        const float square_share = std::max(0.01F, 1 / steps_);
        for (std::size_t i = 0; i < gradient.size(); ++i) {
            means_[i] += mean_share * (gradient[i] - means_[i]);
            squares_[i] += square_share * (gradient[i] * gradient[i] - squares_[i]);
            gradient[i] = means_[i] / std::sqrt(squares_[i] + 1e-10F);
        }
    }

private:
    std::vector<float> means_;
    std::vector<float> squares_;
    float steps_ = 0;
};

}  // namespace ldb::engine

// A step uses one die; a play is a whole turn's steps.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>

#include "rules/board.h"

namespace ldb::rules {

class Step {
public:
    constexpr Step() = default;
    constexpr Step(int from, int die)
        : from_{static_cast<std::uint8_t>(from)}, die_{static_cast<std::uint8_t>(die)} {
        assert(from > kOff && from <= kBar && die >= 1 && die <= 6);
    }

    [[nodiscard]] constexpr int from() const { return from_; }
    [[nodiscard]] constexpr int die() const { return die_; }
    [[nodiscard]] constexpr int to() const { return std::max(kOff, from_ - die_); }

    bool operator==(const Step&) const = default;

private:
    std::uint8_t from_ = 1;
    std::uint8_t die_ = 1;
};

// In the order they are made. A dance has none.
class Play {
public:
    static constexpr int kMostSteps = 4;

    [[nodiscard]] constexpr int size() const { return size_; }
    [[nodiscard]] constexpr bool empty() const { return size_ == 0; }
    [[nodiscard]] constexpr const Step* begin() const { return steps_.data(); }
    [[nodiscard]] constexpr const Step* end() const { return steps_.data() + size_; }

    [[nodiscard]] constexpr Play then(Step step) const {
        assert(size_ < kMostSteps);
        Play longer = *this;
        longer.steps_[longer.size_++] = step;
        return longer;
    }
    [[nodiscard]] constexpr Play without_last() const {
        Play shorter = *this;
        if (!empty()) shorter.steps_[--shorter.size_] = Step{};
        return shorter;
    }

    bool operator==(const Play&) const = default;

private:
    std::array<Step, kMostSteps> steps_{};
    std::uint8_t size_ = 0;
};

// The board after steps that are known to be legal, still from the mover's side.
constexpr Board after(Board board, const Play& play) {
    for (const Step step : play) board.move(step.from(), step.to());
    return board;
}

}  // namespace ldb::rules

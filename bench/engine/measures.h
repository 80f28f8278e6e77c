// The engine's benchmarks. Each prints its figures; docs/engine.md explains them.
#pragma once

#include <cmath>
#include <random>
#include <string>

#include "rules/dice.h"

namespace ldb::bench {

// The mean loss of each depth and level, and of the peer, on a file of judged decisions.
void measure_decisions(const std::string& path);
// The error of each depth on a file of positions that have been rolled out.
void measure_values(const std::string& path);
// Static evaluations a second, in turns with the peer's `calibrate`.
void measure_speed();
// Cubeless games against the peer's 0-ply play.
void measure_duel(int games, int plies);
// The peer's 2-ply analysis of 5-point matches at the top level.
void measure_rating(int matches);

inline rules::Dice roll(std::mt19937& random) {
    const auto die = [&] { return static_cast<int>(random() % 6) + 1; };
    const int first = die();
    return *rules::Dice::from(first, die());
}

inline rules::Dice opening_roll(std::mt19937& random) {
    const rules::Dice dice = roll(random);
    return dice.is_double() ? opening_roll(random) : dice;
}

class Sample {
public:
    void add(double value) {
        ++count_;
        sum_ += value;
        squares_ += value * value;
    }
    [[nodiscard]] double mean() const { return sum_ / count_; }
    // Half the width of the mean's 95% interval.
    [[nodiscard]] double margin() const {
        return 1.96 * std::sqrt((squares_ / count_ - mean() * mean()) / (count_ - 1));
    }

private:
    double count_ = 0;
    double sum_ = 0;
    double squares_ = 0;
};

}  // namespace ldb::bench

// The engine's benchmarks. Each prints its figures; docs/engine.md explains them.
#pragma once

#include <cmath>
#include <ctime>
#include <random>
#include <string>

#include "rules/dice.h"

namespace ldb::bench {

// The mean loss of each depth and level, and of the peer, on a file of judged decisions.
void measure_decisions(const std::string& path);
// The mean loss of each depth on a file of match plays and cubes that a deep analysis has judged.
void measure_references(const std::string& path);
// The error of each depth on a file of positions that have been rolled out.
void measure_values(const std::string& path);
// How far that file, and each depth, are from our own rollouts of every `step`th position in it.
void measure_agreement(const std::string& path, int step);
// Static evaluations a second, in turns with the peer's `calibrate`.
void measure_speed();
// Money games, or matches if there is a length, against the peer, both at 2 plies with the cube.
// It plays until the file holds so many pairs of them, and reports on all that are there.
void measure_duel(const std::string& path, int pairs, int match_length);
// The same for money with the Jacoby rule against PureTD's network, with no search on either side.
void measure_puretd(const std::string& weights_path, const std::string& path, int pairs);
// The processor time that each program takes to analyse 5-point matches at 2 plies.
void measure_analysis(int matches);
// The processor time that each program's rollouts take to reach a standard error of 0.005.
void measure_rollouts(int trials);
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

// Of this process, on all its threads.
inline double processor_seconds() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

class Sample {
public:
    void add(double value) {
        ++count_;
        sum_ += value;
        squares_ += value * value;
    }
    [[nodiscard]] int count() const { return static_cast<int>(count_); }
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

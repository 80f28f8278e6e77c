// Judges a board without looking ahead. Its chances come from whichever source knows them best: the
// rules, the bear-off table or a network.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/evaluation.h"
#include "engine/net/kernels.h"

namespace ldb::engine {

// The nearest chances that agree with each other and with what the board still allows.
Chances made_possible(Chances chances, const rules::Board& board);

// How many plays get past the sieve: those within `margin` of its best score, up to `most`.
struct Mesh {
    float margin;
    std::size_t most;
};

// Evaluates the plays from one board, sharing the work that they have in common. For one thread.
class Evaluator {
public:
    explicit Evaluator(const PackedWeights& weights, const Kernels& kernels = fastest_kernels())
        : weights_{weights}, kernels_{kernels} {}

    // `board.mine` is on roll.
    void set_board(const rules::Board& board);
    // Both lists last until the next call of either.
    std::span<const Successor> all_plays(rules::Dice dice);
    std::span<const Successor> likely_plays(rules::Dice dice, Mesh mesh);
    // For the player who made the play.
    Evaluation evaluate(const Successor& successor);

    // For `board.mine`, who has just moved. Takes the place of the board that was set.
    Evaluation evaluate(const rules::Board& board);

private:
    const PackedWeights& weights_;
    Kernels kernels_;
    rules::Board board_;
    Phase contact_phase_{};
    Inputs inputs_{};
    ByPhase<std::optional<FirstSums>> sums_;
    std::vector<Successor> successors_;
    std::vector<Successor> likely_;
    std::vector<float> scores_;
    std::vector<std::size_t> passed_;
};

}  // namespace ldb::engine

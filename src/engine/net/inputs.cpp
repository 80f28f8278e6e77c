#include "engine/net/inputs.h"

namespace ldb::engine {

Inputs inputs_of(const rules::Board& board) {
    // Counts are too irregular for the branch predictor, so every point writes the inputs of a
    // full stack, and the next point overwrites those that were too many.
    using Stack = std::array<Input, rules::kCheckers + 1>;
    static constexpr auto kStacks = [] {
        std::array<std::array<Stack, rules::kBar + 1>, 2> stacks{};
        for (int point = rules::kOff; point <= rules::kBar; ++point) {
            for (int below = 0; below < rules::kCheckers; ++below) {
                stacks[0][point][below] = my_input(point, below + 1);
                stacks[1][point][below] = their_input(point, below + 1);
            }
        }
        return stacks;
    }();
    std::array<Input, Inputs{}.size() + Stack{}.size()> written{};
    for (int side = 0; side < 2; ++side) {
        const rules::Checkers& checkers = side == 0 ? board.mine : board.theirs;
        Input* next = written.data() + side * rules::kCheckers;
        for (int point = rules::kOff; point <= rules::kBar; ++point) {
            __builtin_memcpy(next, kStacks[side][point].data(), sizeof(Stack));
            next += checkers.on(point);
        }
    }
    Inputs inputs;
    std::copy_n(written.begin(), inputs.size(), inputs.begin());
    return inputs;
}

}  // namespace ldb::engine

// The boards that a roll can lead to, made for the inside of a search: with no allocation once
// warm, and with the inputs that each play changes.
#pragma once

#include <span>
#include <vector>

#include "engine/net/inputs.h"
#include "rules/dice.h"
#include "rules/play.h"

namespace ldb::engine {

struct Successor {
    // Still from the mover's side.
    rules::Board board;
    // Each step may also send a blot to the bar.
    std::array<InputChange, 2 * rules::Play::kMostSteps> change_list{};
    std::uint32_t change_count = 0;

    [[nodiscard]] std::span<const InputChange> changes() const {
        return {change_list.data(), change_count};
    }
};

// Replaces the contents of `successors`. A dance gives the board itself. Rarely, a board is
// listed twice, which costs less than looking for it.
void list_successors(const rules::Board& board, rules::Dice dice,
                     std::vector<Successor>& successors);

}  // namespace ldb::engine

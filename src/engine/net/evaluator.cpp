#include "engine/net/evaluator.h"

#include <algorithm>
#include <limits>

#include "engine/bearoff/bearoff.h"
#include "rules/position.h"

namespace ldb::engine {
namespace {

using rules::kOff;

Chances certain_win(const rules::Checkers& loser) {
    const rules::Win win = rules::loss_of(loser);
    return {.win = 1,
            .win_gammon = win >= rules::Win::gammon ? 1.0F : 0.0F,
            .win_backgammon = win == rules::Win::backgammon ? 1.0F : 0.0F};
}

Chances within_bounds(Chances chances, const rules::Board& board, int my_rearmost,
                      int their_rearmost) {
    const bool is_race = have_passed(my_rearmost, their_rearmost);
    const auto limit = [&](float loss, float& gammon, float& backgammon, int off, int last) {
        const bool has_escaped = is_race && last < rules::opposite(rules::kHomePoints);
        gammon = off > 0 ? 0 : std::clamp(gammon, 0.0F, loss);
        backgammon = has_escaped ? 0 : std::clamp(backgammon, 0.0F, gammon);
    };
    chances.win = std::clamp(chances.win, 0.0F, 1.0F);
    limit(chances.win, chances.win_gammon, chances.win_backgammon, board.theirs.on(kOff),
          their_rearmost);
    limit(1 - chances.win, chances.lose_gammon, chances.lose_backgammon, board.mine.on(kOff),
          my_rearmost);
    return chances;
}

}  // namespace

Chances made_possible(Chances chances, const rules::Board& board) {
    return within_bounds(chances, board, rearmost(board.mine), rearmost(board.theirs));
}

void Evaluator::set_board(const rules::Board& board) {
    board_ = board;
    contact_phase_ = contact_phase(board.theirs);
    inputs_ = inputs_of(board);
    for (const Phase phase : kPhases) sums_[phase].reset();
}

std::span<const Successor> Evaluator::all_plays(rules::Dice dice) {
    list_successors(board_, dice, successors_);
    return successors_;
}

std::span<const Successor> Evaluator::likely_plays(rules::Dice dice, Mesh mesh) {
    if (all_plays(dice).size() == 1 || is_bearoff(board_)) return successors_;
    scores_.resize(successors_.size());
    kernels_.sift(weights_.sieves[phase_of(board_)], inputs_, successors_, scores_.data());
    likely_.clear();
    auto best = std::ranges::max_element(scores_);
    const float lowest = *best - mesh.margin;
    do {
        likely_.push_back(successors_[static_cast<std::size_t>(best - scores_.begin())]);
        *best = -std::numeric_limits<float>::infinity();
        best = std::ranges::max_element(scores_);
    } while (*best >= lowest && likely_.size() < mesh.most);
    return likely_;
}

Chances Evaluator::chances_after(const Successor& successor) {
    const rules::Board& board = successor.board;
    const int mine = rearmost(board.mine);
    const int theirs = rearmost(board.theirs);
    if (mine == kOff) return certain_win(board.theirs);
    if (theirs == kOff) return certain_win(board.mine).flipped();
    if (std::max(mine, theirs) <= rules::kHomePoints) {
        return bearoff_chances(board.flipped()).flipped();
    }
    const Phase phase = have_passed(mine, theirs) ? Phase::race : contact_phase_;
    const PackedNetwork& network = weights_.networks[phase];
    if (!sums_[phase]) kernels_.start(network, inputs_, sums_[phase].emplace());
    Activations activations;
    kernels_.finish(network, *sums_[phase], successor, activations);
    const auto& out = activations.outputs;
    return within_bounds({out[0], out[1], out[2], out[3], out[4]}, board, mine, theirs);
}

Chances Evaluator::chances_after(const rules::Board& board) {
    set_board(board);
    return chances_after(Successor{.board = board});
}

}  // namespace ldb::engine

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

const Successor& best_bearoff(std::span<const Successor> plays) {
    const Successor* best = &plays.front();
    float fewest_points = std::numeric_limits<float>::infinity();
    for (const Successor& play : plays) {
        if (play.board.mine.all_off()) return play;
        const float their_points = bearoff_chances(play.board.flipped()).points();
        if (their_points < fewest_points) {
            fewest_points = their_points;
            best = &play;
        }
    }
    return *best;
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
    if (all_plays(dice).size() == 1) return successors_;
    if (is_bearoff(board_)) return {&best_bearoff(successors_), 1};
    scores_.resize(successors_.size());
    kernels_.sift(weights_.sieves[phase_of(board_)], inputs_, successors_, scores_.data());
    const float lowest = std::ranges::max(scores_) - mesh.margin;
    // Few pass, and which ones cannot be foreseen, so this is done without a branch.
    passed_.resize(scores_.size());
    auto end = passed_.begin();
    for (std::size_t i = 0; i < scores_.size(); ++i) {
        *end = i;
        end += scores_[i] >= lowest ? 1 : 0;
    }
    if (const auto most = static_cast<std::ptrdiff_t>(mesh.most); end - passed_.begin() > most) {
        std::ranges::partial_sort(passed_.begin(), passed_.begin() + most, end, std::greater{},
                                  [&](std::size_t i) {
                                      return std::pair{scores_[i], i};
                                  });
        end = passed_.begin() + most;
    }
    likely_.clear();
    for (const std::size_t i : std::span{passed_.begin(), end}) likely_.push_back(successors_[i]);
    return likely_;
}

Evaluation Evaluator::evaluate(const Successor& successor) {
    const rules::Board& board = successor.board;
    const int mine = rearmost(board.mine);
    const int theirs = rearmost(board.theirs);
    if (mine == kOff) return {.chances = certain_win(board.theirs)};
    if (theirs == kOff) return {.chances = certain_win(board.mine).flipped()};
    const Phase phase = have_passed(mine, theirs) ? Phase::race : contact_phase_;
    const PackedNetwork& network = weights_.networks[phase];
    if (!sums_[phase]) kernels_.start(network, inputs_, sums_[phase].emplace());
    Activations activations;
    kernels_.finish(network, *sums_[phase], successor, activations);
    Evaluation evaluation = activations.evaluation();
    evaluation.chances = std::max(mine, theirs) <= rules::kHomePoints
                             ? bearoff_chances(board.flipped()).flipped()
                             : within_bounds(evaluation.chances, board, mine, theirs);
    return evaluation;
}

Evaluation Evaluator::evaluate(const rules::Board& board) {
    set_board(board);
    return evaluate(Successor{.board = board});
}

}  // namespace ldb::engine

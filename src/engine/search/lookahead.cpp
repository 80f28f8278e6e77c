#include "engine/search/lookahead.h"

#include <algorithm>

#include "engine/cube/cube_model.h"
#include "engine/cube/match_equity.h"

namespace ldb::engine {
namespace {

// The last ply has nearly all the rolls, and each of them counts for least.
constexpr Mesh kLastMesh{.margin = 3.0F, .most = 5};
constexpr Mesh kEarlierMesh{.margin = 6.0F, .most = 12};

// Whole weights and one division, so that what is certain stays exactly so.
Outlook mean_over_rolls(auto outlook_of) {
    Outlook sum;
    for (const rules::Dice dice : kRolls) {
        const Outlook outlook = outlook_of(dice);
        const float ways = dice.is_double() ? 1 : 2;
        sum.chances.add(outlook.chances, ways);
        sum.equities.add(outlook.equities, ways);
    }
    Chances& mean = sum.chances;
    for (float* chance : {&mean.win, &mean.win_gammon, &mean.win_backgammon, &mean.lose_gammon,
                          &mean.lose_backgammon}) {
        *chance /= 36;
    }
    for (double& equity : sum.equities.by_cube) equity /= 36;
    return sum;
}

}  // namespace

Lookahead::Lookahead(const rules::Position& position, Cubing cubing, StopRequest stop)
    : stakes_{stakes_of(position)},
      stop_{std::move(stop)},
      evaluators_(kMostPlies + 1, Evaluator{built_in_weights()}) {
    if (cubing == Cubing::cubeless) {
        for (Rung& rung : stakes_.rungs) rung.live_for_me = rung.live_for_them = false;
    }
    if (is_endgame(position.board)) endgame_.emplace(stakes_);
}

Outlook Lookahead::after_play(const rules::Board& board, Who mover, int plies) {
    Outlook outlook = rolling(board.flipped(), other(mover), plies);
    outlook.equities = stakes_.with_option(outlook.equities, other(mover));
    return outlook;
}

Outlook Lookahead::rolling(const rules::Board& board, Who on_roll, int plies) {
    if (endgame_) return endgame_->rolling(board, on_roll);
    if (plies == 0 || board.is_over()) {
        return estimate(evaluators_[0].evaluate(board.flipped()), other(on_roll));
    }
    if (stop_ && stop_()) throw Stopped{};
    const auto search = [&] {
        evaluators_[plies].set_board(board);
        return mean_over_rolls(
            [&](rules::Dice dice) { return best_reply(dice, on_roll, plies).outlook; });
    };
    if (plies > 1) return search();
    return at_one_ply_[static_cast<std::size_t>(on_roll)].find_or(board, search);
}

Replies Lookahead::replies(const rules::Board& board, Who on_roll) {
    evaluators_[1].set_board(board);
    Replies replies;
    for (const rules::Dice dice : kRolls) {
        replies.by_roll[number_of(dice)] = best_reply(dice, on_roll, 1);
    }
    replies.mean = mean_over_rolls([&](rules::Dice dice) { return replies.to(dice).outlook; });
    return replies;
}

Outlook Lookahead::estimate(const Evaluation& for_mover, Who mover) const {
    const auto [chances, life] = mover == Who::me ? for_mover : for_mover.flipped();
    return {chances, CubeModel{stakes_, chances}.equities(life)};
}

Outlook Lookahead::at_a_glance(Evaluator& evaluator, const Successor& play, Who mover) {
    if (endgame_) return after_play(play.board, mover, 0);
    return at_a_glance_[static_cast<std::size_t>(mover)].find_or(play.board, [&] {
        Outlook outlook = estimate(evaluator.evaluate(play), mover);
        outlook.equities = stakes_.with_option(outlook.equities, other(mover));
        return outlook;
    });
}

Reply Lookahead::best_reply(rules::Dice dice, Who mover, int plies) {
    Evaluator& evaluator = evaluators_[plies];
    const auto plays = evaluator.likely_plays(dice, plies == 1 ? kLastMesh : kEarlierMesh);
    if (plays.size() == 1 && plies > 1) {
        return {plays.front().board, after_play(plays.front().board, mover, plies - 1)};
    }
    const Successor* best_play = nullptr;
    Outlook best;
    // Once the cube will end the game, many plays are worth the same; the chances then decide.
    const auto merit = [&](const Outlook& outlook) {
        const double mine = outlook.equities.now() + 1e-4 * outlook.chances.points();
        return mover == Who::me ? mine : -mine;
    };
    for (const Successor& play : plays) {
        const Outlook outlook = at_a_glance(evaluator, play, mover);
        if (best_play == nullptr || merit(outlook) > merit(best)) {
            best_play = &play;
            best = outlook;
        }
    }
    return {best_play->board, plies == 1 ? best : after_play(best_play->board, mover, plies - 1)};
}

}  // namespace ldb::engine

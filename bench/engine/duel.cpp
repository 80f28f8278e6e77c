#include "base/format.h"
#include "bench/engine/gnubg.h"
#include "bench/engine/measures.h"
#include "engine/evaluator.h"
#include "engine/rolls.h"
#include "engine/search.h"

namespace ldb::bench {
namespace {

using rules::Board;
using rules::Side;

// How much better a roll is than the mean of those that might have fallen. Whatever the network's
// faults its mean is zero, so taking it off a result removes noise and adds no bias.
double luck_of(const Board& board, rules::Dice rolled, bool opens_game) {
    engine::Evaluator evaluator{engine::built_in_weights()};
    evaluator.set_board(board);
    double luck = 0;
    for (const rules::Dice dice : engine::kRolls) {
        if (opens_game && dice.is_double()) continue;
        float best = -3;
        for (const engine::Successor& play : evaluator.likely_plays(dice, {3, 4})) {
            best = std::max(best, evaluator.chances_after(play).points());
        }
        luck +=
            best * ((dice == rolled ? 1 : 0) - (opens_game ? 1.0 / 15 : engine::chance_of(dice)));
    }
    return luck;
}

// For ldb.
struct Outcome {
    double points = 0;
    double luck = 0;
};

Outcome play_game(std::mt19937 random, Side ours, int plies, GnubgPlayer& gnubg) {
    rules::Position position;
    Outcome outcome;
    for (bool opens_game = true; !position.board.is_over(); opens_game = false) {
        const rules::Dice dice = opens_game ? opening_roll(random) : roll(random);
        position.dice = dice;
        Board board = position.board;
        const int sign = position.turn == ours ? 1 : -1;
        outcome.luck += sign * luck_of(board, dice, opens_game);
        if (position.turn == ours) {
            const auto plays = engine::rank_plays(position, {plies, engine::Cubing::cubeless});
            if (!plays.empty()) board = plays.front().after;
        } else {
            board = gnubg.play(board, dice);
        }
        if (board.is_over()) outcome.points = sign * static_cast<int>(loss_of(board.theirs));
        position = next_turn(position, board);
    }
    return outcome;
}

}  // namespace

void measure_duel(int games, int plies) {
    GnubgPlayer gnubg;
    Sample points;
    Sample without_luck;
    const int pairs = (games + 1) / 2;
    for (int pair = 0; pair < pairs; ++pair) {
        const std::mt19937 dice{static_cast<unsigned>(pair)};
        const Outcome one = play_game(dice, Side::first, plies, gnubg);
        const Outcome another = play_game(dice, Side::second, plies, gnubg);
        points.add((one.points + another.points) / 2);
        without_luck.add((one.points - one.luck + another.points - another.luck) / 2);
    }
    fmt::print("ldb at {}-ply against gnubg at 0-ply, {} games with paired dice\n", plies,
               2 * pairs);
    fmt::print("points a game   {:+.4f} +- {:.4f}\n", points.mean(), points.margin());
    fmt::print("with luck taken {:+.4f} +- {:.4f}\n", without_luck.mean(), without_luck.margin());
}

}  // namespace ldb::bench

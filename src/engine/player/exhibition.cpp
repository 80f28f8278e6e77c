#include "engine/player/exhibition.h"

namespace ldb::engine {
namespace {

using record::Action;
using record::Move;
using rules::Position;

Move play(Position position, rules::Dice dice, Level level) {
    position.dice = dice;
    const rules::Play chosen = choose_play(position, level);
    return {position.turn, Action::play, position, after(position.board, chosen),
            position.cube, chosen};
}

Move next_move(const record::Game& game, Level level, const std::function<rules::Dice()>& roll) {
    if (game.moves.empty()) {
        rules::Dice opening = roll();
        while (opening.is_double()) opening = roll();
        return play(game.start, opening, level);
    }
    const Position position = position_after(game.moves.back());
    if (position.doubled) {
        const bool takes = takes_double(position, level);
        return {other(position.turn), takes ? Action::take : Action::pass, position, position.board,
                takes ? rules::after_take(position).cube : position.cube};
    }
    if (!offers_double(position, level)) return play(position, roll(), level);
    return {position.turn, Action::offer_double, position, position.board, position.cube};
}

}  // namespace

void play_next_move(record::Game& game, Level level, const std::function<rules::Dice()>& roll) {
    game.add(next_move(game, level, roll));
    const Move& move = game.moves.back();
    if (move.action == Action::pass) {
        game.outcome = {move.before.turn, rules::Ending::passed, rules::Win::single,
                        move.before.cube.value};
    } else if (move.board_after.mine.all_off()) {
        const rules::Win win = rules::loss_of(move.board_after.theirs);
        game.outcome = {move.side, rules::Ending::borne_off, win,
                        rules::points_for(move.before, win)};
    }
}

}  // namespace ldb::engine

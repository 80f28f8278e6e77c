// The .mat and .sgf writers, and what they share.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "record/match.h"

namespace ldb::record {

std::string write_mat(const Match& match);
bool is_written_mat(std::string_view text);
std::string write_sgf(const Match& match);

inline bool is_autodoubled(const Game& game) {
    return game.start.cube.value > 1 && !game.start.cube.owner;
}

inline bool is_forfeit(const Game& game) {
    return game.outcome && game.outcome->is_forfeit();
}

inline bool is_on_time(const Game& game) {
    return game.outcome && game.outcome->ending == rules::Ending::timed_out;
}

// What a reader will take each game to start from, unless it is told otherwise.
inline rules::Board usual_opening(const Match& match) {
    return is_nackgammon(match) ? rules::Board::nackgammon() : rules::Board::opening();
}

inline bool starts_from_setup(const Match& match, const Game& game) {
    return game.start.board != usual_opening(match) || game.start.cube.owner;
}

// Both formats have a place for dice that were never played, but none for the resignation itself.
inline bool stands_for_roll(const Game& game, std::size_t index) {
    const Move& move = game.moves[index];
    if (move.action == Action::roll) return true;
    const bool is_accepted =
        index + 1 < game.moves.size() && game.moves[index + 1].action == Action::agree;
    return move.action == Action::resign && is_accepted && move.before.dice &&
           (index == 0 || game.moves[index - 1].action != Action::roll);
}

// Where the board or the cube was changed by hand before this move.
inline bool follows_edit(const Game& game, std::size_t index) {
    if (index == 0 || game.moves[index - 1].action == Action::beaver) return false;
    const rules::Position& faced = game.moves[index].before;
    const rules::Position reached = position_after(game.moves[index - 1]);
    return faced.board != reached.board_of(faced.turn) || faced.cube != reached.cube;
}

}  // namespace ldb::record

#include "record/match.h"

#include <algorithm>

namespace ldb::record {

std::string name_of_answer(Action answer) {
    return answer == Action::pass ? "pass" : answer == Action::take ? "take" : "beaver";
}

using rules::Side;

void Game::add(Move move) {
    // A score sheet has no place for a resignation or its answer, so they start no line.
    const auto is_written = [](const Move& m) {
        return m.action != Action::resign && m.action != Action::agree &&
               m.action != Action::refuse;
    };
    const auto last = std::find_if(moves.rbegin(), moves.rend(), is_written);
    move.number = 1;
    if (last != moves.rend()) {
        const bool shares_line = last->side == Side::first && move.side == Side::second;
        move.number = last->number + (shares_line || !is_written(move) ? 0 : 1);
    }
    moves.push_back(std::move(move));
}

rules::Position position_after(const Move& move) {
    rules::Position position = move.before;
    position.cube = move.cube_after;
    if (move.action == Action::play) return rules::next_turn(position, move.board_after);
    position.doubled = move.action == Action::offer_double;
    position.resignation.reset();
    if (move.action == Action::resign) position.resignation = move.level;
    return position;
}

rules::Position latest_position(const Game& game) {
    return game.moves.empty() ? game.start : position_after(game.moves.back());
}

rules::Score final_score(const Match& match) {
    if (match.games.empty()) return {};
    const Game& last = match.games.back();
    rules::Score score = last.start.score;
    if (last.outcome) {
        score = rules::next_game(last.start, last.outcome->winner, last.outcome->points).score;
    }
    if (const int length = match.rules.match_length; length > 0) {
        for (const Side side : rules::kSides) score[side] = std::min(score[side], length);
    }
    return score;
}

bool is_nackgammon(const Match& match) {
    return !match.games.empty() && match.games.front().start.board == rules::Board::nackgammon();
}

}  // namespace ldb::record

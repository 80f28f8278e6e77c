// A played match as plain data, whether it came from one of our tables or from a file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/outcome.h"
#include "rules/play.h"
#include "rules/position.h"

namespace ldb::record {

enum class Action {
    play,
    // Dice that were rolled but never played, because the game ended there.
    roll,
    offer_double,
    take,
    pass,
    // A take with an immediate redouble that keeps the cube.
    beaver,
    resign,
    agree,
    refuse,
};

// "take", "pass" or "beaver", for an answer to a double.
std::string name_of_answer(Action answer);

struct Comment {
    // Nobody for a remark about the game rather than by a player.
    std::optional<rules::Side> author;
    std::string text;

    bool operator==(const Comment&) const = default;
};

// One thing that one player did.
struct Move {
    rules::Side side = rules::Side::first;
    Action action = Action::play;
    // What the player faced: with the dice for a play or a roll, with the offer for an answer.
    rules::Position before;
    // The board and cube that the move left, the board from the side of `before.turn`.
    rules::Board board_after;
    rules::Cube cube_after;
    // The steps of a legal play.
    rules::Play play;
    // Set only for a play that broke the rules: how the record wrote it.
    std::optional<std::string> illegal;
    // Of a resignation.
    rules::Win level = rules::Win::single;
    // The line of a two-column score sheet that the move stands on, from 1 in each game.
    int number = 1;
    std::vector<Comment> comments;

    bool operator==(const Move&) const = default;
};

struct Game {
    // Score, Crawford state, board and cube before the first move.
    rules::Position start;
    std::vector<Move> moves;
    // Nothing while the game is unfinished.
    std::optional<rules::Outcome> outcome;

    // Appends the move, numbering it.
    void add(Move move);

    bool operator==(const Game&) const = default;
};

struct Match {
    rules::Rules rules;
    rules::BySide<std::string> players;
    // As the record gives them; either may be empty.
    std::string event;
    std::string date;
    std::vector<Game> games;

    bool operator==(const Match&) const = default;
};

// The position that a move leads to.
rules::Position position_after(const Move& move);

rules::Position latest_position(const Game& game);

bool is_nackgammon(const Match& match);

// After the last game, each side's cut at the match length.
rules::Score final_score(const Match& match);

}  // namespace ldb::record

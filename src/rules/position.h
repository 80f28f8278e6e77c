// Everything about a moment of a game: board, cube, score, and the rules that give them value.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/result.h"
#include "rules/board.h"
#include "rules/dice.h"
#include "rules/side.h"

namespace ldb::rules {

inline constexpr int kLongestMatch = 999;
// The most that a Match ID can hold.
inline constexpr int kHighestCube = 32768;

struct Rules {
    // Zero for a money game.
    int match_length = 0;
    // Gammons count single until a player has doubled.
    bool jacoby = false;
    bool crawford = false;
    // A backgammon counts as a gammon.
    bool european = false;
    // Outside a match, whoever takes a double may redouble at once and keep the cube.
    bool beavers = false;

    bool operator==(const Rules&) const = default;
};

enum class Win : std::uint8_t { single = 1, gammon = 2, backgammon = 3 };

// "single game", "gammon" or "backgammon"
std::string_view name_of(Win win);

struct Cube {
    int value = 1;
    // Nobody owns it until a double is taken, even if tied opening rolls have raised it.
    std::optional<Side> owner;

    bool operator==(const Cube&) const = default;
};

enum class Crawford : std::uint8_t { before, during, after };

// A redouble at once by the taker, and the doubler's redouble of that. The taker keeps the cube.
enum class Redouble : std::uint8_t { none, beaver, raccoon };

using Score = BySide<int>;

struct Position {
    Rules rules;
    Score score;
    Crawford crawford = Crawford::before;
    // The player on roll, who stays so while the other answers a double or a resignation.
    Side turn = Side::first;
    // From the side of the player on roll.
    Board board = Board::opening();
    Cube cube;
    std::optional<Dice> dice;
    // Offers by the player on roll that wait for an answer.
    bool doubled = false;
    std::optional<Win> resignation;
    // It waits for an answer too, so the cube does not show it yet.
    Redouble redouble = Redouble::none;

    [[nodiscard]] Board board_of(Side side) const { return side == turn ? board : board.flipped(); }

    bool operator==(const Position&) const = default;
};

// The other player's turn, once the player on roll has left the board as `after`.
Position next_turn(Position position, const Board& after);

// The player who has to decide: the one on roll, unless an offer waits for an answer.
Side chooser_in(const Position& position);
// The same position, with that player as the first side.
Position with_first(Position position, Side side);

// Whether the player on roll has the use of the cube: ownership, Crawford game, dead cube.
Status check_double(const Position& position);
bool may_double(const Position& position);
// Whether a double by the player on roll could be beavered.
bool may_beaver(const Position& position);
Position after_take(Position position);

// How badly a player loses if the game ends with their checkers standing so.
Win loss_of(const Checkers& loser);
// The worst that a player can still lose.
Win worst_loss_of(const Checkers& loser);
// What counts of a win, given the Jacoby and European rules.
Win counted(const Position& position, Win win);
int points_for(const Position& position, Win win);

std::optional<Side> match_winner(const Rules& rules, const Score& score);
// The start of the next game, once `winner` has been given the points.
Position next_game(const Position& position, Side winner, int points);
// What the score alone says: the Crawford game, if the rule is on and a player needs one point.
Crawford crawford_at(const Rules& rules, const Score& score);

}  // namespace ldb::rules

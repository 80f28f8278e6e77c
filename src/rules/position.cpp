#include "rules/position.h"

#include <algorithm>
#include <limits>

namespace ldb::rules {
namespace {

enum class CubeAccess { open, theirs, crawford, dead, highest };

CubeAccess cube_access(const Position& position) {
    const int length = position.rules.match_length;
    if (position.cube.owner == other(position.turn)) return CubeAccess::theirs;
    if (position.crawford == Crawford::during) return CubeAccess::crawford;
    if (length > 0 && position.score[position.turn] + position.cube.value >= length) {
        return CubeAccess::dead;
    }
    return position.cube.value >= kHighestCube ? CubeAccess::highest : CubeAccess::open;
}

}  // namespace

std::string_view name_of(Win win) {
    if (win == Win::single) return "single game";
    return win == Win::gammon ? "gammon" : "backgammon";
}

Position next_turn(Position position, const Board& after) {
    position.board = after.flipped();
    position.turn = other(position.turn);
    position.dice.reset();
    position.doubled = false;
    position.resignation.reset();
    position.redouble = Redouble::none;
    return position;
}

Side chooser_in(const Position& position) {
    return position.doubled || position.resignation ? other(position.turn) : position.turn;
}

Position with_first(Position position, Side side) {
    if (side == Side::first) return position;
    position.score = {position.score.second, position.score.first};
    position.turn = other(position.turn);
    if (position.cube.owner) position.cube.owner = other(*position.cube.owner);
    return position;
}

Status check_double(const Position& position) {
    switch (cube_access(position)) {
        case CubeAccess::open: break;
        case CubeAccess::theirs: return Error{"only the cube's owner may redouble"};
        case CubeAccess::crawford: return Error{"nobody may double in the Crawford game"};
        case CubeAccess::dead: return Error{"the cube is dead: its value already wins the match"};
        case CubeAccess::highest: return Error{"the cube is at its highest value"};
    }
    return {};
}

bool may_double(const Position& position) {
    return cube_access(position) == CubeAccess::open;
}

bool may_beaver(const Position& position) {
    return position.rules.beavers && 4 * position.cube.value <= kHighestCube;
}

Position after_take(Position position) {
    position.cube = {.value = position.cube.value * 2, .owner = other(position.turn)};
    position.doubled = false;
    position.redouble = Redouble::none;
    return position;
}

Win loss_of(const Checkers& loser) {
    if (loser.on(kOff) > 0) return Win::single;
    return loser.rearmost() >= opposite(kHomePoints) ? Win::backgammon : Win::gammon;
}

Win worst_loss_of(const Checkers& loser) {
    return loser.on(kOff) > 0 ? Win::single : Win::backgammon;
}

Win counted(const Position& position, Win win) {
    if (position.rules.jacoby && !position.cube.owner) return Win::single;
    return position.rules.european ? std::min(win, Win::gammon) : win;
}

int points_for(const Position& position, Win win) {
    return position.cube.value * static_cast<int>(counted(position, win));
}

std::optional<Side> match_winner(const Rules& rules, const Score& score) {
    for (const Side side : kSides) {
        if (rules.match_length > 0 && score[side] >= rules.match_length) return side;
    }
    return std::nullopt;
}

Position next_game(const Position& position, Side winner, int points) {
    Position next{.rules = position.rules, .score = position.score};
    // Half the range, so that no endless series or wild match file can overflow a sum of scores.
    constexpr std::int64_t kHighestScore = std::numeric_limits<int>::max() / 2;
    next.score[winner] =
        static_cast<int>(std::min(kHighestScore, std::int64_t{next.score[winner]} + points));
    next.crawford = position.crawford == Crawford::before ? crawford_at(next.rules, next.score)
                                                          : Crawford::after;
    return next;
}

Crawford crawford_at(const Rules& rules, const Score& score) {
    const int brink = rules.match_length - 1;
    if (!rules.crawford || brink < 1 || std::max(score.first, score.second) != brink) {
        return Crawford::before;
    }
    return score.first == score.second ? Crawford::after : Crawford::during;
}

}  // namespace ldb::rules

#include "study/position_kind.h"

#include <algorithm>

#include "base/text.h"

namespace ldb::study {
namespace {

using rules::Board;
using rules::Checkers;
using rules::kBar;
using rules::kHomePoints;

constexpr int kTheirHome = 19;
constexpr int kMidpoint = 13;

int points_made(const Checkers& checkers, int lowest, int highest) {
    int made = 0;
    for (int point = lowest; point <= highest; ++point) made += checkers.on(point) >= 2 ? 1 : 0;
    return made;
}

int checkers_between(const Checkers& checkers, int lowest, int highest) {
    int count = 0;
    for (int point = lowest; point <= highest; ++point) count += checkers.on(point);
    return count;
}

// About three rolls from either start.
bool is_barely_moved(const Checkers& checkers) {
    const auto moved_from = [&](const Board& start) {
        int moved = 0;
        for (int point = rules::kOff; point <= kBar; ++point)
            moved += std::max(0, checkers.on(point) - start.mine.on(point));
        return moved;
    };
    return std::min(moved_from(Board::opening()), moved_from(Board::nackgammon())) <= 4;
}

// Each of these is about the side that is `mine`.
bool is_bearing_off(const Board& board) {
    return board.mine.rearmost() <= kHomePoints;
}

bool plays_backgame(const Board& board) {
    return points_made(board.mine, kTheirHome, 24) >= 2 &&
           board.mine.pips() - board.theirs.pips() >= 50;
}

bool is_blitzing(const Board& board) {
    return board.theirs.on(kBar) > 0 && points_made(board.theirs, kTheirHome, 24) == 0 &&
           points_made(board.mine, 1, kHomePoints) >= 2 && checkers_between(board.mine, 1, 11) >= 9;
}

bool is_holding(const Board& board) {
    return points_made(board.mine, kTheirHome - 1, 22) > 0 &&
           (board.theirs.rearmost() <= kMidpoint + 3 ||
            points_made(board.theirs, kTheirHome - 1, 21) > 0);
}

// Four points in a row, with a checker still to pass them.
bool is_priming(const Board& board) {
    for (int lowest = 2; lowest <= 9; ++lowest) {
        if (points_made(board.mine, lowest, lowest + 3) == 4 &&
            board.theirs.rearmost() > rules::opposite(lowest))
            return true;
    }
    return false;
}

bool holds_deep_anchor(const Board& board) {
    return points_made(board.mine, 23, 24) > 0 && board.theirs.rearmost() <= kMidpoint;
}

}  // namespace

PositionKind kind_of(const Board& board) {
    const auto either = [&](bool (*holds)(const Board&)) {
        return holds(board) || holds(board.flipped());
    };
    if (!board.has_contact())
        return either(is_bearing_off) ? PositionKind::bearoff : PositionKind::race;
    if (either(plays_backgame)) return PositionKind::backgame;
    if (either(is_bearing_off)) return PositionKind::bearoff;
    if (either(is_blitzing)) return PositionKind::blitz;
    if (is_barely_moved(board.mine) && is_barely_moved(board.theirs)) return PositionKind::opening;
    if (either(is_holding)) return PositionKind::holding;
    if (either(is_priming)) return PositionKind::priming;
    return either(holds_deep_anchor) ? PositionKind::holding : PositionKind::middle_game;
}

}  // namespace ldb::study

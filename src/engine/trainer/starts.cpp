#include "engine/trainer/starts.h"

#include <algorithm>
#include <vector>

#include "engine/net/successors.h"

namespace ldb::engine {
namespace {

using rules::Board;
using rules::kBar;
using rules::kOff;

// Takes up to `count` of my checkers from the tray, unless the opponent stands on the point.
void put(Board& board, int point, int count) {
    if (point != kBar && board.theirs_on(point) > 0) return;
    for (; count > 0 && board.mine.on(kOff) > 0; --count) board.mine.move(kOff, point);
}

void put_prime(Board& board, int front, int length) {
    for (int point = front; point < front + length; ++point) put(board, point, 2);
}

// Places all but `kept_off` of the checkers in my tray, one by one, on the points up to `farthest`.
void scatter(Board& board, int nearest, int farthest, int kept_off, Random& random) {
    for (int tries = 0; board.mine.on(kOff) > kept_off; ++tries) {
        // The opponent may hold all of a short range.
        put(board, between(nearest, std::min(kBar, farthest + tries / 32), random), 1);
    }
}

Board after_random_plays(Random& random) {
    Board board = happens(0.4, random) ? Board::nackgammon() : Board::opening();
    std::vector<Successor> plays;
    for (int turns = between(0, 24, random); turns > 0; --turns) {
        list_successors(board, roll(random), plays);
        board = plays[random() % plays.size()].board.flipped();
    }
    return board;
}

// One player holds two or three points in the home board of the other, who has still to come home.
Board back_game(Random& random) {
    Board board;
    for (const int anchors = happens(0.15, random) ? 3 : 2;
         board.mine.on(kOff) > rules::kCheckers - 2 * anchors;) {
        const int point = 24 - std::min(between(0, 4, random), between(0, 6, random));
        if (board.mine.on(point) == 0) put(board, point, 2);
    }
    for (int more = between(-1, 3, random); more > 0; --more)
        put(board, between(20, kBar, random), 1);
    const int length = between(1, 3, random);
    put_prime(board, 7 - length, length);
    board = board.flipped();
    put_prime(board, between(4, 6, random), between(2, 5, random));
    if (happens(0.35, random)) put(board, between(20, 24, random), between(1, 2, random));
    scatter(board, between(2, 5, random), between(8, 16, random), 0, random);
    board = board.flipped();
    scatter(board, between(2, 6, random), between(8, 18, random), 0, random);
    return board;
}

// One player was hit late, perhaps with many checkers off, and the other must hold them back.
Board late_hit(Random& random) {
    Board board;
    for (int back = happens(0.7, random) ? 1 : 2; back > 0; --back) {
        put(board, std::min(kBar, between(21, 27, random)), 1);
    }
    scatter(board, 1, between(2, 6, random), std::max(0, between(-4, 12, random)), random);
    board = board.flipped();
    put_prime(board, between(2, 6, random), between(2, 5, random));
    scatter(board, 3, between(9, 24, random), 0, random);
    return board;
}

// One player's board has crashed, and a straggler or two must still come round. The other may have
// many checkers back, and must build a prime wherever it can stand and roll it home.
Board crashed_board(Random& random) {
    Board board;
    for (int back = happens(0.7, random) ? 1 : 2; back > 0; --back) {
        put(board, std::min(kBar, between(10, 28, random)), 1);
    }
    const int kept_off = std::max(0, between(-12, 6, random));
    std::array<int, 4> stacks{};
    for (int& point : stacks) point = std::min(between(1, 6, random), between(1, 5, random));
    while (board.mine.on(kOff) > kept_off) put(board, stacks[random() % stacks.size()], 1);
    board = board.flipped();
    put_prime(board, std::min(between(2, 14, random), between(3, 14, random)),
              between(1, 5, random));
    for (int back = between(0, 8, random); back > 0; --back) {
        put(board, between(19, kBar, random), 1);
    }
    scatter(board, 4, between(12, 24, random), 0, random);
    return board;
}

Board two_primes(Random& random) {
    Board board;
    for (int side = 0; side < 2; ++side, board = board.flipped()) {
        put_prime(board, between(3, 5, random), between(3, 5, random));
    }
    for (int side = 0; side < 2; ++side, board = board.flipped()) {
        for (int back = between(1, 3, random); back > 0; --back) {
            put(board, between(21, kBar, random), 1);
        }
        scatter(board, 4, between(9, 14, random), 0, random);
    }
    return board;
}

}  // namespace

Board starting_board(Random& random) {
    const int share = between(1, 100, random);
    if (share <= 54) return Board::opening();
    const Board board = share <= 68   ? after_random_plays(random)
                        : share <= 85 ? back_game(random)
                        : share <= 91 ? late_hit(random)
                        : share <= 95 ? crashed_board(random)
                                      : two_primes(random);
    return happens(0.5, random) ? board : board.flipped();
}

}  // namespace ldb::engine

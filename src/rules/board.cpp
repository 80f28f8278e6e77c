#include "rules/board.h"

namespace ldb::rules {

bool Checkers::place(int point, int count) {
    if (count < 0 || count > on(kOff)) return false;
    for (int i = 0; i < count; ++i) move(kOff, point);
    return true;
}

int Checkers::pips() const {
    int total = 0;
    for (int point = 1; point <= kBar; ++point) total += point * on(point);
    return total;
}

Board Board::opening() {
    Checkers checkers;
    for (const int point : {24, 24, 13, 13, 13, 13, 13, 8, 8, 8, 6, 6, 6, 6, 6}) {
        checkers.move(kOff, point);
    }
    return {checkers, checkers};
}

Board Board::nackgammon() {
    Checkers checkers = opening().mine;
    checkers.move(13, 23);
    checkers.move(6, 23);
    return {checkers, checkers};
}

bool Board::has_contact() const {
    return mine.rearmost() + theirs.rearmost() > kBar;
}

bool Board::is_possible() const {
    for (int point = 1; point < kBar; ++point) {
        if (mine.on(point) > 0 && theirs_on(point) > 0) return false;
    }
    return true;
}

}  // namespace ldb::rules

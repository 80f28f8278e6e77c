// How a game may end if it is played out with no cube.
#pragma once

namespace ldb::engine {

// Cumulative: a win includes the gammons, and a gammon the backgammons.
struct Chances {
    float win = 0;
    float win_gammon = 0;
    float win_backgammon = 0;
    float lose_gammon = 0;
    float lose_backgammon = 0;

    // As the other player sees them.
    [[nodiscard]] constexpr Chances flipped() const {
        return {1 - win, lose_gammon, lose_backgammon, win_gammon, win_backgammon};
    }
    // The mean points of a money game.
    [[nodiscard]] constexpr float points() const {
        return 2 * win - 1 + win_gammon + win_backgammon - lose_gammon - lose_backgammon;
    }
    constexpr void add(const Chances& other, float weight) {
        win += weight * other.win;
        win_gammon += weight * other.win_gammon;
        win_backgammon += weight * other.win_backgammon;
        lose_gammon += weight * other.lose_gammon;
        lose_backgammon += weight * other.lose_backgammon;
    }
};

}  // namespace ldb::engine

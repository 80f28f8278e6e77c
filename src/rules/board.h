// Where the checkers stand, always seen from one player's side so that each rule is written once.
#pragma once

#include <array>
#include <cassert>
#include <compare>
#include <cstdint>

namespace ldb::rules {

// Each player numbers the points from 24 down to 1 in the direction they move.
inline constexpr int kOff = 0;
inline constexpr int kBar = 25;
inline constexpr int kHomePoints = 6;
inline constexpr int kCheckers = 15;

// The opponent's number for one of the points 1 to 24.
constexpr int opposite(int point) {
    return kBar - point;
}

// One player's fifteen checkers, in that player's numbering. They start out all borne off.
class Checkers {
public:
    [[nodiscard]] constexpr int on(int point) const {
        assert(point >= kOff && point <= kBar);
        return counts_[static_cast<std::size_t>(point)];
    }
    constexpr void move(int from, int to) {
        assert(on(from) > 0);
        --counts_[static_cast<std::size_t>(from)];
        ++counts_[static_cast<std::size_t>(to)];
    }
    // Takes checkers from the tray. False, with no change, when it holds too few.
    [[nodiscard]] bool place(int point, int count);

    // The point of the checker with farthest to go; kOff when all are off.
    [[nodiscard]] constexpr int rearmost() const {
        int point = kBar;
        while (point > kOff && on(point) == 0) --point;
        return point;
    }
    [[nodiscard]] int pips() const;
    [[nodiscard]] constexpr bool all_off() const { return on(kOff) == kCheckers; }
    // Indexed by point, from kOff to kBar.
    [[nodiscard]] constexpr const std::array<std::uint8_t, kBar + 1>& counts() const {
        return counts_;
    }

    auto operator<=>(const Checkers&) const = default;

private:
    std::array<std::uint8_t, kBar + 1> counts_{kCheckers};
};

struct Board {
    Checkers mine;
    Checkers theirs;

    static Board opening();
    static Board nackgammon();

    [[nodiscard]] constexpr Board flipped() const { return {theirs, mine}; }
    // How many of their checkers stand on my point 1 to 24.
    [[nodiscard]] constexpr int theirs_on(int point) const { return theirs.on(opposite(point)); }
    // Whether a checker of mine that lands there hits.
    [[nodiscard]] constexpr bool hits_on(int point) const {
        return point != kOff && point != kBar && theirs_on(point) == 1;
    }
    // Whether a hit is still possible.
    [[nodiscard]] bool has_contact() const;
    [[nodiscard]] bool is_over() const { return mine.all_off() || theirs.all_off(); }
    // No point holds checkers of both players.
    [[nodiscard]] bool is_possible() const;

    // Moves one of mine, hitting a blot where it lands. The caller has checked the rules.
    constexpr void move(int from, int to) {
        mine.move(from, to);
        if (hits_on(to)) theirs.move(opposite(to), kBar);
    }

    auto operator<=>(const Board&) const = default;
};

}  // namespace ldb::rules

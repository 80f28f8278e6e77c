// How many rolls each of the 54,264 home boards needs, when played for the fewest on average.
#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "rules/board.h"

namespace ldb::engine {

// kHomeBoardCounts[points][checkers]: the ways to put at most that many checkers on so many points.
inline constexpr auto kHomeBoardCounts = [] {
    std::array<std::array<int, rules::kCheckers + 1>, rules::kHomePoints + 1> ways{};
    ways[0].fill(1);
    for (std::size_t points = 1; points < ways.size(); ++points) {
        int sum = 0;
        for (std::size_t n = 0; n <= rules::kCheckers; ++n) {
            ways[points][n] = sum += ways[points - 1][n];
        }
    }
    return ways;
}();
inline constexpr int kHomeBoards = kHomeBoardCounts[rules::kHomePoints][rules::kCheckers];

// Among the home boards of at most `most` checkers. They are ordered by the checkers on the 6
// point, then on the 5 point and so on, so that every step leads to a lower index.
constexpr std::uint16_t home_index(const rules::Checkers& checkers, int most = rules::kCheckers) {
    int index = 0;
    for (int point = rules::kHomePoints; point > rules::kOff; --point) {
        const auto& counts = kHomeBoardCounts[static_cast<std::size_t>(point)];
        index += counts[static_cast<std::size_t>(most)];
        most -= checkers.on(point);
        index -= counts[static_cast<std::size_t>(most)];
    }
    return static_cast<std::uint16_t>(index);
}

// To the board with the next index.
constexpr void advance_home_board(rules::Checkers& checkers, int most = rules::kCheckers) {
    for (int point = 1; point <= rules::kHomePoints; ++point) {
        if (checkers.on(rules::kOff) > rules::kCheckers - most) {
            return checkers.move(rules::kOff, point);
        }
        while (checkers.on(point) > 0) checkers.move(point, rules::kOff);
    }
}

struct RollsNeeded {
    float mean;
    std::uint16_t fewest;
    std::uint16_t most;
    // Element N is the chance of needing more than `fewest` + N. Beyond these it is negligible.
    std::array<float, 14> tail;

    [[nodiscard]] float more_than(int rolls) const {
        const auto past = static_cast<std::size_t>(rolls - fewest);
        return rolls < fewest ? 1 : past < tail.size() ? tail[past] : 0;
    }
};

struct BearoffTable {
    std::array<RollsNeeded, kHomeBoards> last_checker;
    // With none off yet: the chances of needing more than one roll, and more than two.
    std::array<std::array<float, 2>, kHomeBoards> first_checker;
};

std::unique_ptr<BearoffTable> compute_bearoff_table();
// The one that was computed when the program was built, if the build could run programs.
const BearoffTable& bearoff_table();

}  // namespace ldb::engine

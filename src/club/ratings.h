// Ratings by the formula of FIBS.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace ldb::club {

inline constexpr double kFirstRating = 1500;

struct RatedMatch {
    // Any ids that tell the players apart.
    std::string winner;
    std::string loser;
    // 1 for a single game.
    int length = 1;
    std::int64_t time = 0;
};

struct Rating {
    struct Point {
        std::int64_t time = 0;
        double value = 0;
    };

    double value = kFirstRating;
    // The sum of the match lengths.
    int experience = 0;
    int won = 0;
    int lost = 0;
    // After each match.
    std::vector<Point> history;
};

// The matches are in the order in which they ended.
std::map<std::string, Rating> rate(std::span<const RatedMatch> matches);

}  // namespace ldb::club

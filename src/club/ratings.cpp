#include "club/ratings.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace ldb::club {
namespace {

constexpr int kLongestRatedMatch = 10'000;

// `stake` is the change for a player of experience; a newcomer's is up to five times that.
void count_match(Rating& rating, double stake, int length, std::int64_t time) {
    rating.value += stake * std::max(1.0, 5 - rating.experience / 100.0);
    rating.experience += std::min(length, std::numeric_limits<int>::max() - rating.experience);
    rating.history.push_back({.time = time, .value = rating.value});
}

}  // namespace

std::map<std::string, Rating> rate(std::span<const RatedMatch> matches) {
    std::map<std::string, Rating> ratings;
    for (const RatedMatch& match : matches) {
        if (match.winner == match.loser) continue;
        Rating& winner = ratings[match.winner];
        Rating& loser = ratings[match.loser];
        const int length = std::clamp(match.length, 1, kLongestRatedMatch);
        const double root = std::sqrt(length);
        const double losers_chance =
            1 / (std::pow(10.0, (winner.value - loser.value) * root / 2000) + 1);
        const double stake = 4 * root * losers_chance;
        count_match(winner, stake, length, match.time);
        count_match(loser, -stake, length, match.time);
        ++winner.won;
        ++loser.lost;
    }
    return ratings;
}

}  // namespace ldb::club

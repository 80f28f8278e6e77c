#include "engine/cube/match_equity.h"

#include <algorithm>
#include <vector>

#include "engine/cube/cube_model.h"
#include "engine/cube/published_equities.h"

namespace ldb::engine {
namespace {

using rules::Position;

// The shares of all wins, as the network judges the opening position.
constexpr float kGammonShare = 0.28F;
constexpr float kBackgammonShare = 0.012F;
// How far the first rolls move the chances; it gives the leader the free drop after Crawford.
constexpr float kOpeningSwing = 0.03F;
// Higher than in mid-game: at an uneven score the trailer doubles early, and seldom misses the
// chance.
constexpr double kOpeningCubeLife = 0.85;

// The points that each player still needs.
struct Needs {
    std::int64_t mine;
    std::int64_t theirs;

    [[nodiscard]] bool at_match_point() const { return mine == 1 || theirs == 1; }
};

Needs needs_at(const Position& position) {
    const auto need = [&](rules::Side side) {
        return std::clamp<std::int64_t>(
            std::int64_t{position.rules.match_length} - position.score[side], 1,
            rules::kLongestMatch);
    };
    return {need(position.turn), need(other(position.turn))};
}

enum class CrawfordGame { due, not_due };

// `payoff` takes the points won, which are negative for a loss.
Stakes stakes_from(std::int64_t cube, int backgammon, Needs needs, auto payoff) {
    Stakes stakes;
    for (Rung& rung : stakes.rungs) {
        rung = {.won = {payoff(cube), payoff(2 * cube), payoff(backgammon * cube)},
                .lost = {payoff(-cube), payoff(-2 * cube), payoff(-backgammon * cube)},
                .live_for_me = cube < needs.mine && cube < rules::kHighestCube,
                .live_for_them = cube < needs.theirs && cube < rules::kHighestCube};
        cube *= 2;
    }
    return stakes;
}

// For the player who trails. Without the Crawford rule only the scores at match point are known.
std::optional<double> published_chance(Needs needs, CrawfordGame crawford) {
    if (needs.mine > kLongestPublished) return std::nullopt;
    const std::int64_t row = needs.mine - 1;
    if (crawford == CrawfordGame::due) return kPublished[row * (row - 1) / 2 + needs.theirs - 1];
    if (needs.theirs == 1) return kPublishedAfterCrawford[row];
    return std::nullopt;
}

// Holds the chances of the player who trails, since those keep their precision however small.
class Table {
public:
    // A table for matches without the Crawford rule is made from one for those with it.
    Table(int longest, const Table* with_rule)
        : with_rule_{with_rule},
          rule_{with_rule != nullptr ? CrawfordGame::not_due : CrawfordGame::due} {
        for (int mine = 1; mine <= longest; ++mine) {
            after_crawford_.push_back(solve({mine, 1}, CrawfordGame::not_due));
            for (int theirs = 1; theirs <= mine; ++theirs) {
                chances_.push_back(solve({mine, theirs}, rule_));
            }
        }
    }

    [[nodiscard]] double chance(Needs needs, CrawfordGame crawford) const {
        if (needs.mine <= 0 || needs.theirs <= 0) return needs.mine <= 0 ? 1 : 0;
        if (needs.mine < needs.theirs) return 1 - chance({needs.theirs, needs.mine}, crawford);
        const auto row = static_cast<std::size_t>(needs.mine - 1);
        if (needs.theirs == 1 && crawford == CrawfordGame::not_due) return after_crawford_[row];
        return chances_[row * (row + 1) / 2 + static_cast<std::size_t>(needs.theirs - 1)];
    }

    // After a game that began at `needs`, in which I won `points` or lost minus that many.
    [[nodiscard]] double chance_after(Needs needs, std::int64_t points) const {
        const CrawfordGame next = needs.at_match_point() ? CrawfordGame::not_due : rule_;
        (points > 0 ? needs.mine : needs.theirs) -= std::abs(points);
        return chance(needs, next);
    }

private:
    [[nodiscard]] double solve(Needs needs, CrawfordGame crawford) const {
        if (needs.mine == needs.theirs) return 0.5;
        if (const auto published = published_chance(needs, crawford)) return *published;
        if (with_rule_ == nullptr || needs.mine > kLongestPublished)
            return modelled(needs, crawford);
        // The model errs alike under either rule, so it is trusted only for the difference.
        return with_rule_->chance(needs, CrawfordGame::due) + modelled(needs, crawford) -
               with_rule_->modelled(needs, CrawfordGame::due);
    }

    [[nodiscard]] double modelled(Needs needs, CrawfordGame crawford) const {
        const Stakes stakes = stakes_from(
            1, 3, needs, [&](std::int64_t points) { return chance_after(needs, points); });
        const auto estimate = [&](float win, double life) {
            const float lose = 1 - win;
            const Chances chances{win, win * kGammonShare, win * kBackgammonShare,
                                  lose * kGammonShare, lose * kBackgammonShare};
            return CubeModel{stakes, chances}.janowski(life);
        };
        if (!needs.at_match_point()) return estimate(0.5F, kOpeningCubeLife).now();
        if (crawford == CrawfordGame::due) return estimate(0.5F, 0).now();
        return (stakes.with_option(estimate(0.5F - kOpeningSwing, 0), Who::me).now() +
                stakes.with_option(estimate(0.5F + kOpeningSwing, 0), Who::me).now()) /
               2;
    }

    const Table* with_rule_;
    CrawfordGame rule_;
    std::vector<double> chances_;
    std::vector<double> after_crawford_;
};

constexpr int kUsualMatch = 64;

template <int kLongest, CrawfordGame kRule>
const Table& table() {
    static const Table computed{
        kLongest, kRule == CrawfordGame::due ? nullptr : &table<kUsualMatch, CrawfordGame::due>()};
    return computed;
}

// Matches of a usual length need not wait for the half million scores of the longest.
const Table& table_for(const Position& position) {
    const Needs needs = needs_at(position);
    if (std::max(needs.mine, needs.theirs) <= kUsualMatch) {
        return position.rules.crawford ? table<kUsualMatch, CrawfordGame::due>()
                                       : table<kUsualMatch, CrawfordGame::not_due>();
    }
    return position.rules.crawford ? table<rules::kLongestMatch, CrawfordGame::due>()
                                   : table<rules::kLongestMatch, CrawfordGame::not_due>();
}

// What winning some points, or losing minus that many, is worth to the player on roll.
class Payoff {
public:
    explicit Payoff(const Position& position)
        : table_{position.rules.match_length > 0 ? &table_for(position) : nullptr},
          needs_{table_ != nullptr ? needs_at(position)
                                   : Needs{rules::kHighestCube, rules::kHighestCube}},
          won_{worth(position.cube.value)},
          lost_{worth(-position.cube.value)},
          single_game_{single_game_at(position)} {}

    [[nodiscard]] Needs needs() const { return needs_; }
    double operator()(std::int64_t points) const {
        return single_game_ * (2 * (worth(points) - lost_) / (won_ - lost_) - 1);
    }

private:
    [[nodiscard]] double worth(std::int64_t points) const {
        if (table_ == nullptr) return static_cast<double>(points);
        return needs_.mine >= needs_.theirs
                   ? table_->chance_after(needs_, points)
                   : -table_->chance_after({needs_.theirs, needs_.mine}, -points);
    }

    // None for money.
    const Table* table_;
    Needs needs_;
    double won_;
    double lost_;
    double single_game_;
};

}  // namespace

double match_winning_chance(const Position& position) {
    return table_for(position).chance(
        needs_at(position),
        position.crawford == rules::Crawford::during ? CrawfordGame::due : CrawfordGame::not_due);
}

double match_chance_after(const Position& position, std::int64_t points) {
    return table_for(position).chance_after(needs_at(position), points);
}

double match_chance_at(const Position& position, double equity) {
    const int cube = position.cube.value;
    return CubeUnits{match_chance_after(position, cube), match_chance_after(position, -cube)}
        .converted(equity / single_game_at(position));
}

// When both need two points and no Crawford game will come, the loser of one point redoubles at
// once, and is hardly behind. In units of that point a wrong take would cost 20, and outweigh the
// rest of a match. So the unit is what the point would be worth with the rule.
double single_game_at(const Position& position) {
    if (position.rules.match_length == 0 || position.rules.crawford || position.cube.value > 1)
        return 1;
    if (const Needs needs = needs_at(position); needs.mine != 2 || needs.theirs != 2) return 1;
    const auto lead = [](CrawfordGame crawford) {
        return 0.5 - published_chance({2, 1}, crawford).value();
    };
    return lead(CrawfordGame::not_due) / lead(CrawfordGame::due);
}

CubeUnits units_of(const Position& position, int value) {
    if (value == position.cube.value) return {};
    const Payoff payoff{position};
    return {payoff(value), payoff(-value)};
}

Stakes stakes_of(const Position& position) {
    const int backgammon = position.rules.european ? 2 : 3;
    const Payoff payoff{position};
    Stakes stakes = stakes_from(position.cube.value, backgammon, payoff.needs(), payoff);
    if (position.cube.owner) {
        stakes.owner = position.cube.owner == position.turn ? Who::me : Who::they;
    }
    Rung& present = stakes.rungs.front();
    if (counted(position, rules::Win::gammon) == rules::Win::single) {
        stakes.gammons_need_a_double = true;
        present.won.fill(1);
        present.lost.fill(-1);
    }
    if (position.crawford == rules::Crawford::during) {
        present.live_for_me = present.live_for_them = false;
    }
    return stakes;
}

}  // namespace ldb::engine

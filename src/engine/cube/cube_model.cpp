#include "engine/cube/cube_model.h"

#include <algorithm>
#include <numeric>

namespace ldb::engine {
namespace {

// Janowski's figure, to which the networks' corrections are added.
constexpr double kUsualLife = 0.68;
// About how far one exchange of rolls moves the chance of winning. Within this distance of a cash
// point, the risk of rolling past it counts most.
constexpr float kSwing = 0.08F;

// How the wins of one player divide into single games, gammons and backgammons.
std::array<double, 3> shares_of(double wins, double gammons, double backgammons) {
    if (wins <= 0) return {1, 0, 0};
    const double gammon = std::min(1.0, gammons / wins);
    const double backgammon = std::min(gammon, backgammons / wins);
    return {1 - gammon, gammon - backgammon, backgammon};
}

double mean_of(const std::array<double, 3>& payoffs, const std::array<double, 3>& shares) {
    return payoffs[0] * shares[0] + payoffs[1] * shares[1] + payoffs[2] * shares[2];
}

constexpr float flag(bool is_set) {
    return is_set ? 1 : 0;
}

}  // namespace

double CubeModel::Graph::dead(double chance) const {
    return lost.equity + chance * (won.equity - lost.equity);
}

double CubeModel::Graph::live(double chance, std::optional<Who> owner) const {
    // A sure result is worth its payoff, wherever the corners have been pushed.
    if (chance <= 0 || chance >= 1) return dead(chance);
    const auto between = [&](Corner low, Corner high) {
        if (high.chance <= low.chance) return high.equity;
        return low.equity +
               (high.equity - low.equity) * (chance - low.chance) / (high.chance - low.chance);
    };
    const Corner low = owner == Who::me ? lost : they_cash;
    const Corner high = owner == Who::they ? won : i_cash;
    return chance < low.chance    ? between(lost, low)
           : chance > high.chance ? between(high, won)
                                  : between(low, high);
}

CubeModel::Corner CubeModel::corner_between(Corner low, Corner high, double equity) {
    if (equity <= low.equity) return {low.chance, equity};
    if (equity >= high.equity) return {high.chance, equity};
    const double share = (equity - low.equity) / (high.equity - low.equity);
    return {low.chance + share * (high.chance - low.chance), equity};
}

CubeModel::CubeModel(const Stakes& stakes, const Chances& mine)
    : stakes_{stakes}, chance_{mine.win} {
    const auto wins = shares_of(mine.win, mine.win_gammon, mine.win_backgammon);
    const auto losses = shares_of(1 - mine.win, mine.lose_gammon, mine.lose_backgammon);
    for (std::size_t doubles = kRungs; doubles-- > 0;) {
        const Rung& rung = stakes.rungs[doubles];
        Graph& graph = graphs_[doubles];
        graph.they_cash = graph.lost = {0, mean_of(rung.lost, losses)};
        graph.i_cash = graph.won = {1, mean_of(rung.won, wins)};
        if (doubles + 1 == kRungs) continue;
        const Graph& doubled = graphs_[doubles + 1];
        // At some scores gammons make playing on worth more than a cash, and nobody has to double.
        if (rung.live_for_them) {
            const Corner cash = corner_between(doubled.lost, doubled.i_cash, rung.lost[0]);
            if (cash.equity <= graph.dead(cash.chance)) graph.they_cash = cash;
        }
        if (rung.live_for_me) {
            const Corner cash = corner_between(doubled.they_cash, doubled.won, rung.won[0]);
            if (cash.equity >= graph.dead(cash.chance)) graph.i_cash = cash;
        }
    }
}

std::optional<Who> CubeModel::owner_at(std::size_t place) const {
    if (place == 0) return stakes_.owner;
    return place == Equities::after(Equities::doubles_at(place), Who::me) ? Who::me : Who::they;
}

double CubeModel::janowski(std::size_t place, double life) const {
    const Graph& graph = graphs_[Equities::doubles_at(place)];
    const double dead = graph.dead(chance_);
    return dead + life * (graph.live(chance_, owner_at(place)) - dead);
}

Equities CubeModel::janowski(double life) const {
    Equities all;
    for (std::size_t place = 0; place < all.by_cube.size(); ++place) {
        all.by_cube[place] = janowski(place, life);
    }
    return all;
}

CubeTerms CubeModel::slopes(std::size_t place, Who player) const {
    const std::size_t doubles = Equities::doubles_at(place);
    const Rung& rung = stakes_.rungs[doubles];
    const std::optional<Who> owner = owner_at(place);
    if (owner == other(player) || !rung.is_live_for(player)) return {};
    const Graph& graph = graphs_[doubles];
    const Graph& doubled = graphs_[doubles + 1];
    const bool is_mine = player == Who::me;
    const auto past_cash = static_cast<float>(is_mine ? chance_ - graph.i_cash.chance
                                                      : graph.they_cash.chance - chance_);
    const float swings = past_cash / kSwing;
    const float nearness = 1 / (1 + swings * swings);
    // 1 for a double that risks nothing, and -1 for one that gains nothing.
    const auto gain = static_cast<float>(doubled.won.equity - graph.won.equity);
    const auto risk = static_cast<float>(graph.lost.equity - doubled.lost.equity);
    const float cheapness = gain + risk > 0 ? (gain - risk) / (gain + risk) : 0;
    const bool is_shared = !owner && rung.is_live_for(other(player));
    CubeTerms terms{1,
                    nearness,
                    swings * nearness,
                    2 * past_cash,
                    is_mine ? cheapness : -cheapness,
                    flag(!stakes_.rungs[doubles + 1].is_live_for(other(player))),
                    flag(is_shared),
                    flag(doubles == 0 && stakes_.gammons_need_a_double)};
    const auto perfect_cube = static_cast<float>(graph.live(chance_, player) - graph.dead(chance_));
    for (float& term : terms) term *= perfect_cube;
    return terms;
}

CubeLife CubeModel::slopes(std::size_t place) const {
    return {slopes(place, Who::me), slopes(place, Who::they)};
}

double CubeModel::equity(std::size_t place, const CubeLife& life) const {
    const auto [mine, theirs] = slopes(place);
    CubeTerms parts;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        parts[i] = mine[i] * life.mine[i] + theirs[i] * life.theirs[i];
    }
    const float correction = std::reduce(parts.begin(), parts.end());
    // No cube is better than a sure cash with every gammon kept. So an error of the networks cannot
    // make a position without gammons too good to double.
    const std::size_t doubles = Equities::doubles_at(place);
    const Graph& graph = graphs_[doubles];
    const Rung& rung = stakes_.rungs[doubles];
    const double most = rung.won[0] + chance_ * (graph.won.equity - rung.won[0]);
    const double least = rung.lost[0] + (1 - chance_) * (graph.lost.equity - rung.lost[0]);
    return std::max(least, std::min(most, janowski(place, kUsualLife) + correction));
}

// A search calls this for every board. Once inlined and unrolled, the tests of the place vanish.
[[gnu::flatten]] Equities CubeModel::equities(const CubeLife& life) const {
    Equities all;
#pragma GCC unroll 8
    for (std::size_t place = 0; place < all.by_cube.size(); ++place) {
        all.by_cube[place] = equity(place, life);
    }
    return all;
}

}  // namespace ldb::engine

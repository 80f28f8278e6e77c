#include "engine/cube/stakes.h"

#include <algorithm>

namespace ldb::engine {
namespace {

// A corner of the graph of equity against the chance of winning.
struct Corner {
    double chance;
    double equity;
};

double equity_between(Corner low, Corner high, double chance) {
    if (high.chance <= low.chance) return high.equity;
    return low.equity +
           (high.equity - low.equity) * (chance - low.chance) / (high.chance - low.chance);
}

Corner corner_between(Corner low, Corner high, double equity) {
    if (equity <= low.equity) return {low.chance, equity};
    if (equity >= high.equity) return {high.chance, equity};
    const double share = (equity - low.equity) / (high.equity - low.equity);
    return {low.chance + share * (high.chance - low.chance), equity};
}

// With a perfect cube the equity is a straight line between the points where a player cashes, and
// beyond them a line to the mean win or loss.
struct Graph {
    Corner lost;
    Corner they_cash;
    Corner i_cash;
    Corner won;

    [[nodiscard]] double equity(double chance, std::optional<Who> owner, double life) const {
        const Corner low = owner == Who::me ? lost : they_cash;
        const Corner high = owner == Who::they ? won : i_cash;
        const double live = chance < low.chance    ? equity_between(lost, low, chance)
                            : chance > high.chance ? equity_between(high, won, chance)
                                                   : equity_between(low, high, chance);
        const double dead = lost.equity + chance * (won.equity - lost.equity);
        // A sure result is worth its payoff, wherever the corners have been pushed.
        return chance <= 0 || chance >= 1 ? dead : dead + life * (live - dead);
    }
};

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

}  // namespace

Equities Stakes::estimate(const Chances& mine, double life) const {
    const auto wins = shares_of(mine.win, mine.win_gammon, mine.win_backgammon);
    const auto losses = shares_of(1 - mine.win, mine.lose_gammon, mine.lose_backgammon);
    int top = 1;
    while (top + 1 < std::ssize(rungs) && (rungs[top].live_for_me || rungs[top].live_for_them)) {
        ++top;
    }
    Equities equities;
    Graph doubled{};
    for (int doubles = top; doubles >= 0; --doubles) {
        const Rung& rung = rungs[doubles];
        Graph graph{.lost = {0, mean_of(rung.lost, losses)}, .won = {1, mean_of(rung.won, wins)}};
        graph.they_cash = doubles < top && rung.live_for_them
                              ? corner_between(doubled.lost, doubled.i_cash, rung.lost[0])
                              : graph.lost;
        graph.i_cash = doubles < top && rung.live_for_me
                           ? corner_between(doubled.they_cash, doubled.won, rung.won[0])
                           : graph.won;
        doubled = graph;
        if (doubles == 0) {
            equities.by_cube[0] = graph.equity(mine.win, owner, life);
        } else if (doubles <= Equities::kDoubles) {
            for (const Who taker : {Who::me, Who::they}) {
                equities.by_cube[Equities::after(doubles, taker)] =
                    graph.equity(mine.win, taker, life);
            }
        }
    }
    return equities;
}

}  // namespace ldb::engine

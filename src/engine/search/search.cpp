#include "engine/search/search.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "engine/search/lookahead.h"
#include "rules/legal_plays.h"

namespace ldb::engine {
namespace {

// Which plays go on to be searched a ply deeper.
struct Filter {
    std::ptrdiff_t most;
    double margin;
};
constexpr std::array<Filter, kMostPlies> kFilters{{{12, 0.16}, {6, 0.07}, {4, 0.05}}};
// So that a hint can always say how far behind the next best is.
constexpr std::ptrdiff_t kFewestSearched = 2;
// The least by which a play that was left behind trails. It shows, but makes no decision.
constexpr double kLeastDistance = 0.6 * kNoDifference;

// So that rounding errors do not choose between plays that are worth the same.
double rounded(double equity) {
    return std::round(equity / kRoundingError) * kRoundingError;
}

bool is_cashed(const RankedPlay& ranked) {
    const CubeDecision& cube = ranked.next_cube;
    return ranked.equity == rounded(-cube.double_pass()) && cube.rights.may_double &&
           !cube.should_take();
}

// Every play that is cashed has the same equity, but a deeper search may find a take after the best
// of them. So they are told apart by what a take would cost, in units of the present cube.
double promise_of(const RankedPlay& ranked) {
    const CubeDecision& cube = ranked.next_cube;
    return ranked.equity -
           (is_cashed(ranked) ? rounded(cube.double_take - cube.double_pass()) / 2 : 0);
}

// Among equals, as when the game is decided, the play that a person would make comes first.
bool is_better(const RankedPlay& a, const RankedPlay& b) {
    if (a.equity != b.equity) return a.equity > b.equity;
    const auto progress = [](const RankedPlay& ranked) {
        const rules::Checkers& mine = ranked.after.mine;
        return std::tuple{promise_of(ranked), rounded(ranked.chances.points()),
                          mine.on(rules::kOff), -mine.rearmost()};
    };
    return progress(a) > progress(b);
}

CubeDecision cube_decision(const Outlook& rolling, Who on_roll, CubeRights rights) {
    const double sign = on_roll == Who::me ? 1 : -1;
    return {.no_double = sign * rolling.equities.now(),
            .double_take = sign * rolling.equities.by_cube[Equities::after(1, other(on_roll))],
            .chances = on_roll == Who::me ? rolling.chances : rolling.chances.flipped(),
            .rights = rights};
}

using Plays = std::span<RankedPlay>;

void search(Plays plays, int plies, Lookahead& lookahead) {
    for (RankedPlay& ranked : plays) {
        const Outlook outlook = lookahead.rolling(ranked.after.flipped(), Who::they, plies);
        ranked.next_cube = cube_decision(outlook, Who::they, ranked.next_cube.rights);
        ranked.equity = rounded(lookahead.stakes().with_option(outlook.equities, Who::they).now());
        ranked.chances = outlook.chances;
        ranked.plies = plies;
    }
    std::ranges::stable_sort(plays, is_better);
}

// Moves the plays that pass to the front, and returns them.
Plays filtered(Plays plays, Filter filter, const std::optional<rules::Board>& wanted) {
    auto end = plays.begin() + std::min(kFewestSearched, std::ssize(plays));
    while (end != plays.end() && end - plays.begin() < filter.most &&
           promise_of(*end) >= promise_of(plays.front()) - filter.margin) {
        ++end;
    }
    const auto is_wanted = [&](const RankedPlay& ranked) { return ranked.after == wanted; };
    if (const auto found = std::find_if(end, plays.end(), is_wanted); found != plays.end()) {
        std::rotate(end++, found, found + 1);
    }
    return {plays.begin(), end};
}

// How far a play is behind the best that was searched as deeply.
double distance_of(const RankedPlay& left, const RankedPlay& best) {
    return is_cashed(left) ? promise_of(best) - promise_of(left) : best.equity - left.equity;
}

// It keeps its distance from the best, though a cash can cost no more than the stake.
void place_behind(RankedPlay& left, double distance, const RankedPlay& best) {
    const double kept = best.equity - distance;
    const double equity = is_cashed(left) ? std::max(kept, left.equity - kLeastDistance) : kept;
    left.equity = std::min(equity, best.equity - kLeastDistance);
}

}  // namespace

std::vector<RankedPlay> rank_plays(const rules::Position& with_dice, Depth depth,
                                   const std::optional<rules::Board>& wanted,
                                   const StopRequest& stop) {
    if (!with_dice.dice) return {};
    const CubeDecision next_cube{.rights = cube_rights_in(next_turn(with_dice, with_dice.board))};
    std::vector<RankedPlay> ranking;
    for (const auto& [play, after] : rules::legal_plays(with_dice.board, *with_dice.dice)) {
        ranking.push_back({.play = play, .after = after, .next_cube = next_cube});
    }
    if (ranking.empty()) return ranking;
    Lookahead lookahead{with_dice, depth.cubing, stop};
    Plays searched = ranking;
    search(searched, 0, lookahead);
    std::vector<double> distances(ranking.size());
    for (int plies = 1; plies <= std::min(depth.plies, kMostPlies); ++plies) {
        const Plays deeper = filtered(searched, kFilters[plies - 1], wanted);
        for (std::size_t left = deeper.size(); left < searched.size(); ++left)
            distances[left] = distance_of(ranking[left], ranking.front());
        searched = deeper;
        search(searched, plies, lookahead);
    }
    for (std::size_t left = searched.size(); left < ranking.size(); ++left)
        place_behind(ranking[left], distances[left], ranking.front());
    std::ranges::stable_sort(ranking, std::greater{}, &RankedPlay::equity);
    return ranking;
}

CubeDecision decide_cube(const rules::Position& position, int plies, const StopRequest& stop) {
    const Outlook outlook = Lookahead{position, Cubing::cubeful, stop}.rolling(
        position.board, Who::me, std::clamp(plies, 0, kMostPlies));
    return cube_decision(outlook, Who::me, cube_rights_in(position));
}

double cubeless_equity(const rules::Position& position, int plies) {
    return Lookahead{position, Cubing::cubeless}
        .rolling(position.board, Who::me, std::clamp(plies, 0, kMostPlies))
        .equities.now();
}

double equity_of(const rules::Position& position, int plies, const StopRequest& stop) {
    if (!position.dice) {
        const CubeDecision cube = decide_cube(position, plies, stop);
        return cube.should_double() ? cube.doubled() : cube.no_double;
    }
    const std::vector<RankedPlay> plays =
        rank_plays(position, {.plies = plies}, std::nullopt, stop);
    if (!plays.empty()) return plays.front().equity;
    return -equity_of(rules::next_turn(position, position.board), plies, stop);
}

}  // namespace ldb::engine

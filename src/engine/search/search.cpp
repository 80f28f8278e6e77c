#include "engine/search/search.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "engine/cube/match_equity.h"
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
constexpr double kRoundingError = 1.0 / (1 << 18);

// So that rounding errors do not choose between plays that are worth the same.
double rounded(double equity) {
    return std::round(equity / kRoundingError) * kRoundingError;
}

// Among equals, as when the game is decided, the play that a person would make comes first.
bool is_better(const RankedPlay& a, const RankedPlay& b) {
    if (a.equity != b.equity) return a.equity > b.equity;
    const auto progress = [](const RankedPlay& ranked) {
        const rules::Checkers& mine = ranked.after.mine;
        return std::tuple{rounded(ranked.chances.points()), mine.on(rules::kOff), -mine.rearmost()};
    };
    return progress(a) > progress(b);
}

CubeDecision cube_decision(const Outlook& rolling, Who on_roll, bool may_double) {
    const double sign = on_roll == Who::me ? 1 : -1;
    return {.no_double = sign * rolling.equities.now(),
            .double_take = sign * rolling.equities.by_cube[Equities::after(1, other(on_roll))],
            .double_pass = 1,
            .chances = on_roll == Who::me ? rolling.chances : rolling.chances.flipped(),
            .may_double = may_double};
}

using Plays = std::span<RankedPlay>;

void search(Plays plays, int plies, Lookahead& lookahead) {
    for (RankedPlay& ranked : plays) {
        const Outlook outlook = lookahead.rolling(ranked.after.flipped(), Who::they, plies);
        ranked.next_cube = cube_decision(outlook, Who::they, ranked.next_cube.may_double);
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
           end->equity >= plays.front().equity - filter.margin) {
        ++end;
    }
    const auto is_wanted = [&](const RankedPlay& ranked) { return ranked.after == wanted; };
    if (const auto found = std::find_if(end, plays.end(), is_wanted); found != plays.end()) {
        std::rotate(end++, found, found + 1);
    }
    return {plays.begin(), end};
}

}  // namespace

std::vector<RankedPlay> rank_plays(const rules::Position& with_dice, Depth depth,
                                   const std::optional<rules::Board>& wanted,
                                   const StopRequest& stop) {
    if (!with_dice.dice) return {};
    const CubeDecision next_cube{.may_double = may_double(next_turn(with_dice, with_dice.board))};
    std::vector<RankedPlay> ranking;
    for (const auto& [play, after] : rules::legal_plays(with_dice.board, *with_dice.dice)) {
        ranking.push_back({.play = play, .after = after, .next_cube = next_cube});
    }
    if (ranking.empty()) return ranking;
    Lookahead lookahead{with_dice, depth.cubing, stop};
    Plays searched = ranking;
    search(searched, 0, lookahead);
    for (int plies = 1; plies <= std::min(depth.plies, kMostPlies); ++plies) {
        const double best_before = searched.front().equity;
        searched = filtered(searched, kFilters[plies - 1], wanted);
        search(searched, plies, lookahead);
        // The plays that were left behind keep their distance from the best.
        for (RankedPlay& left : Plays{ranking}.subspan(searched.size())) {
            left.equity += searched.front().equity - best_before;
        }
    }
    std::ranges::stable_sort(Plays{ranking}.subspan(1), std::greater{}, &RankedPlay::equity);
    for (RankedPlay& ranked : ranking) ranked.equity = std::min(ranked.equity, ranking[0].equity);
    return ranking;
}

double CubeDecision::doubled() const {
    return should_beaver() ? *double_beaver : std::min(double_take, double_pass);
}

bool CubeDecision::should_beaver() const {
    return double_beaver && *double_beaver < std::min(double_take, double_pass) - kRoundingError;
}

bool CubeDecision::should_double() const {
    // When it makes no difference, a won game is ended rather than played out.
    return may_double && doubled() - no_double > (should_take() ? kRoundingError : -kRoundingError);
}

CubeDecision decide_cube(const rules::Position& position, int plies, const StopRequest& stop) {
    const Outlook outlook = Lookahead{position, Cubing::cubeful, stop}.rolling(
        position.board, Who::me, std::clamp(plies, 0, kMostPlies));
    return cube_decision(outlook, Who::me, rules::may_double(position));
}

CubeDecision decide_cube_with_beavers(const rules::Position& position, int plies,
                                      const StopRequest& stop) {
    CubeDecision cube = decide_cube(position, plies, stop);
    if (!cube.may_double || 4 * position.cube.value > rules::kHighestCube) return cube;
    // A beaver doubles the cube once more and leaves it with the taker. The doubler may pass it.
    const rules::Position taken = rules::after_take(position);
    const double answered = std::max(decide_cube(taken, plies, stop).double_take, -1.0);
    cube.double_beaver = units_of(position, taken.cube.value).converted(answered);
    return cube;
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

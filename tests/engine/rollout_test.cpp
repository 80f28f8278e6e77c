#include <map>
#include <thread>

#include "engine/bearoff/bearoff.h"
#include "engine/rollout/rollout.h"
#include "engine/rollout/trial_dice.h"
#include "plain_solver.h"
#include "positions.h"
#include "support/catch.h"

namespace ldb::engine {
namespace {

using test::at_score;
using test::for_money;

RolloutPlan exactly(int trials) {
    return {.most_trials = trials, .stopping = std::nullopt};
}

rules::Position with_roll(rules::Position position, int high, int low) {
    position.dice = test::roll(high, low);
    return position;
}

TEST_CASE("the first two rolls of the trials are rotated evenly") {
    std::map<std::string, int> firsts;
    std::map<std::string, int> seconds;
    std::map<std::string, int> pairs;
    for (int trial = 0; trial < 1296; ++trial) {
        const std::string first = trial_dice(7, trial, 0).digits();
        const std::string second = trial_dice(7, trial, 1).digits();
        if (trial / 36 == 5) ++firsts[first], ++seconds[second];
        ++pairs[first + second];
    }
    const auto ways = [](std::string_view digits) { return digits[0] == digits[1] ? 1 : 2; };
    for (const auto& [digits, count] : firsts) CHECK(count == ways(digits));
    CHECK(firsts == seconds);
    for (const auto& [digits, count] : pairs) {
        REQUIRE(count == ways(digits) * ways(digits.substr(2)));
    }
}

TEST_CASE("a cubeless rollout finds the bear-off table's chances") {
    const rules::Position position = for_money("6x2 5x2 4 2 | 6 5x2 3x2 1");
    RolloutPlan plan = exactly(36);
    plan.depth.cubing = Cubing::cubeless;
    const RolledCube rolled = roll_out_cube(position, plan);
    const Chances exact = bearoff_chances(position.board);
    CHECK(std::abs(rolled.no_double.equity - exact.points()) < 1e-3);
    CHECK(std::abs(rolled.no_double.chances.win - exact.win) < 1e-3);
    CHECK(rolled.double_take.trials == 0);
    CHECK_FALSE(rolled.decision.should_double());
}

// With five checkers a side, the trials begin beyond what the engine solves.
constexpr std::string_view kFiveEach = "4 2 1x3 | 3 2 1x3";

TEST_CASE("a rollout of the cube finds the exact equities, for money and in a match") {
    rules::Position owned = at_score(5, 7, kFiveEach);
    owned.turn = rules::Side::second;
    owned.cube = {2, rules::Side::second};
    for (const rules::Position& position :
         {for_money(kFiveEach), at_score(3, 5, kFiveEach), owned}) {
        test::PlainSolver solver{position};
        const RolledCube rolled = roll_out_cube(position, exactly(216));
        CAPTURE(position.score.first, rolled.no_double.margin, rolled.double_take.margin);
        CHECK(std::abs(rolled.no_double.equity - solver.no_double()) < 0.01);
        CHECK(std::abs(rolled.double_take.equity - solver.double_take()) < 0.01);
        CHECK(rolled.decision.double_take == rolled.double_take.equity);
        // With the luck left in, it would be about 0.1.
        CHECK(rolled.no_double.margin < 0.01);
    }
}

TEST_CASE("a rollout of plays finds the exact equities at either depth, and puts the best first") {
    const rules::Position position = with_roll(for_money(kFiveEach), 2, 1);
    test::PlainSolver solver{position};
    std::vector<RankedPlay> candidates = rank_plays(position, {.plies = 0});
    std::ranges::reverse(candidates);
    for (const int plies : {0, 2}) {
        RolloutPlan plan = exactly(plies == 0 ? 72 : 36);
        plan.depth.plies = plies;
        const auto plays = roll_out_plays(position, candidates, plan);
        REQUIRE(plays.size() == candidates.size());
        CHECK(solver.after_play(plays.front().after) > solver.after_play(plays.back().after));
        for (const RolledPlay& play : plays) {
            CHECK(std::abs(play.rollout.equity - solver.after_play(play.after)) <
                  0.003 + 2 * play.rollout.margin);
        }
    }
}

TEST_CASE("a rollout counts gammons, and a play that ends the game") {
    const rules::Position position = with_roll(for_money("1x2 | 7 6x14"), 2, 1);
    const Rollout won = roll_out_plays(position, rank_plays(position, {}), {}).at(0).rollout;
    CHECK(won.equity == 2);
    CHECK(won.margin == 0);
    CHECK(won.chances.win_gammon == 1);
    CHECK(roll_out_plays(position, {}, {}).empty());
}

TEST_CASE("the seed decides a rollout, and the number of threads does not") {
    RolloutPlan plan{.most_trials = 40, .truncation = 3, .stopping = {{.fewest_trials = 36}}};
    const auto answer = [&](unsigned threads, std::uint64_t seed) {
        plan.threads = threads;
        plan.seed = seed;
        const Rollout rollout = roll_out_cube({}, plan).no_double;
        return std::tuple{rollout.equity, rollout.margin, rollout.chances.win, rollout.trials};
    };
    const auto alone = answer(1, 1);
    CHECK(answer(5, 1) == alone);
    CHECK(answer(1, 2) != alone);
}

TEST_CASE("a rollout that is cut at once gives the search's estimate") {
    RolloutPlan plan = exactly(2);
    plan.truncation = 0;
    const RolledCube rolled = roll_out_cube({}, plan);
    CHECK(std::abs(rolled.no_double.equity - decide_cube({}, 1).no_double) < 1e-6);
    // The search does not choose its plays anew for the higher cube.
    CHECK(std::abs(rolled.double_take.equity - decide_cube({}, 1).double_take) < 0.02);
}

TEST_CASE("a rollout stops when the choice is clear or the interval is narrow") {
    const rules::Position position = with_roll(for_money("5 3 2x2 1x2 | 4 3 2 1x3"), 2, 1);
    const std::vector<RankedPlay> ranking = rank_plays(position, {.plies = 0});
    const std::array candidates{ranking.front(), ranking.back()};
    const auto trials_with = [&](StoppingRule rule) {
        return roll_out_plays(position, candidates, {.most_trials = 108, .stopping = rule})
            .front()
            .rollout.trials;
    };
    CHECK(trials_with({.fewest_trials = 36, .margin = 0}) == 36);
    CHECK(trials_with({.fewest_trials = 72, .margin = 0.1, .clear_lead = std::nullopt}) == 72);
    CHECK(trials_with({.fewest_trials = 36, .margin = 0, .clear_lead = std::nullopt}) == 108);
    const RolloutPlan until_clear{.stopping = {{.fewest_trials = 36, .margin = 0}}};
    CHECK(roll_out_cube(position, until_clear).no_double.trials == 36);
}

TEST_CASE("a rollout that is cancelled returns the trials that it has") {
    const rules::Position position = for_money(kFiveEach);
    const auto caller = std::this_thread::get_id();
    const RolledCube some = roll_out_cube(position, exactly(1296), [&](int done, int most) {
        CHECK((std::this_thread::get_id() == caller && most == 1296));
        return done < 40;
    });
    REQUIRE((40 <= some.no_double.trials && some.no_double.trials <= 72));
    CHECK(some.double_take.equity ==
          roll_out_cube(position, exactly(some.no_double.trials)).double_take.equity);

    const RolledCube none = roll_out_cube(position, {.threads = 1}, [](int, int) { return false; });
    CHECK(none.no_double.trials == 0);
    CHECK(none.decision.no_double == decide_cube(position, 1).no_double);
}

}  // namespace
}  // namespace ldb::engine

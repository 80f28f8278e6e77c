#include "engine/player/player.h"
#include "engine/rollout/rollout.h"
#include "engine/search/cube_nearness.h"
#include "engine/search/search.h"
#include "plain_solver.h"
#include "positions.h"
#include "support/catch.h"

namespace ldb::engine {
namespace {

using test::at_score;
using test::for_money;

TEST_CASE("the cube matters where a roll can decide it, and not where the answer is plain") {
    const auto matters = [](const rules::Position& position) {
        return std::pair{can_cube_matter(position, CubeConcern::peeking),
                         can_cube_matter(position, CubeConcern::asking)};
    };
    CHECK(matters({}) == std::pair{false, false});
    CHECK(matters(for_money("5 2 | 1")) == std::pair{true, true});
    // A sure cash, which no roll makes too good.
    CHECK(matters(for_money("3x5 | 6x9")) == std::pair{false, true});
    CHECK(matters(for_money("6x4 5x3 | 1x2")) == std::pair{false, false});
    rules::Position trailing = at_score(4, 1, "6x4 5x3 | 1x2");
    CHECK(matters(trailing) == std::pair{false, false});
    trailing.crawford = rules::Crawford::after;
    CHECK(matters(trailing) == std::pair{false, false});
    trailing.board = rules::Board::opening();
    CHECK(matters(trailing).second);
}

TEST_CASE("the last checkers have exact equities at any depth, score and place of the cube") {
    constexpr std::string_view kBoard = "5 2 1x2 | 4 2 1x2";
    rules::Position owned = at_score(7, 5, kBoard);
    owned.cube = {2, rules::Side::first};
    rules::Position after_crawford = at_score(4, 1, kBoard);
    after_crawford.crawford = rules::Crawford::after;
    for (rules::Position position : {for_money(kBoard), for_money("6 3 | 5 4"),
                                     at_score(2, 4, kBoard), owned, after_crawford}) {
        INFO(position.score.first << '-' << position.score.second);
        test::PlainSolver solver{position};
        for (const int plies : {0, 2}) {
            const CubeDecision cube = decide_cube(position, plies);
            CHECK(std::abs(cube.no_double - solver.no_double()) < 1e-5);
            CHECK(std::abs(cube.double_take - solver.double_take()) < 1e-5);
        }
        position.dice = test::roll(2, 1);
        for (const RankedPlay& play : rank_plays(position, {.plies = 0})) {
            CHECK(std::abs(play.equity - solver.after_play(play.after)) < 1e-5);
        }
    }
}

TEST_CASE("match equities are the published ones, and carry on smoothly past them") {
    const auto chance = [](int mine, int theirs, rules::Crawford crawford) {
        rules::Position position = at_score(mine, theirs, "1 | 1");
        position.crawford = crawford;
        return match_winning_chance(position);
    };
    CHECK(chance(2, 1, rules::Crawford::during) == 0.32264);
    CHECK(chance(2, 1, rules::Crawford::after) == 0.48803);
    CHECK(chance(25, 1, rules::Crawford::after) == 0.00123);
    CHECK(chance(3, 2, rules::Crawford::before) == 0.40053);
    CHECK(std::abs(chance(2, 25, rules::Crawford::before) - 0.99802) < 1e-9);
    for (int mine = 20; mine < 32; ++mine) {
        for (int theirs = 2; theirs < 32; ++theirs) {
            REQUIRE(chance(mine + 1, theirs, rules::Crawford::before) <
                    chance(mine, theirs, rules::Crawford::before));
        }
    }
}

TEST_CASE("without the Crawford rule a player who trails far is better off") {
    rules::Position position = at_score(9, 2, "1 | 1");
    const double with_rule = match_winning_chance(position);
    position.rules.crawford = false;
    CHECK(match_winning_chance(position) > with_rule + 0.003);
}

TEST_CASE("at two points each without the Crawford rule, equities keep their usual size") {
    const rules::Position with_rule = at_score(2, 2, "6x5 5x5 4x5 | 6x5 5x5 4x5");
    rules::Position position = with_rule;
    position.rules.crawford = false;
    const CubeDecision cube = decide_cube(position, 1);
    // Once taken, the game is for the match under either rule.
    CHECK(near(cube.double_take, decide_cube(with_rule, 1).double_take, 1e-4));
    CHECK(near(cube.double_pass(), 0.0675, 1e-4));
    CHECK(near(match_chance_at(position, cube.double_pass()), 1 - 0.48803));
    CHECK(cube.should_double());
    CHECK_FALSE(cube.should_take());
    CHECK(near(take_point(position, cube), 0.48803, 1e-3));
    const RolledCube rolled = roll_out_cube(position, {.most_trials = 72});
    CHECK(near(rolled.decision.double_take, cube.double_take, 0.1));
    CHECK(rolled.decision.no_double < 2 * cube.double_pass());
}

TEST_CASE("at no score of a match is a doubled game worth ten units") {
    for (const bool crawford : {false, true}) {
        for (int mine = 1; mine <= 25; ++mine) {
            for (int theirs = 1; theirs <= 25; ++theirs) {
                rules::Position position = test::needing(mine, theirs);
                position.rules.crawford = crawford;
                position.crawford = rules::crawford_at(position.rules, position.score);
                const CubeUnits doubled = units_of(position, 2);
                CAPTURE(crawford, mine, theirs);
                REQUIRE(std::max(doubled.won, -doubled.lost) < 10);
            }
        }
    }
}

rules::Position with_beavers(rules::Position position) {
    position.rules.beavers = true;
    return position;
}

TEST_CASE("the computer beavers when the higher cube is to its gain") {
    // The doubler wins with 17 rolls of 36, and then with 19.
    const rules::Position behind = with_beavers(for_money("4 3 | 1"));
    CHECK(offers_beaver(behind, Level::expert));
    CHECK_FALSE(offers_beaver(for_money("4 3 | 1"), Level::expert));
    CHECK_FALSE(offers_beaver(with_beavers(for_money("5 2 | 1")), Level::expert));
    CHECK(offers_double(with_beavers(for_money("5 2 | 1")), Level::expert));
    CHECK(std::abs(decide_cube(behind, 2).doubled() - 4 * -2.0 / 36) < 1e-5);
    // The doubler would pass it.
    CHECK(decide_cube(with_beavers(for_money("1x4 | 1")), 2).doubled() == -2);
}

TEST_CASE("a double that a beaver would punish is not offered where beavers are allowed") {
    CubeDecision cube{.no_double = -0.15, .double_take = -0.1};
    CHECK(cube.should_double());
    cube.rights.may_beaver = true;
    CHECK_FALSE(cube.should_double());
}

TEST_CASE("a double that risks nothing is made at once, at every level") {
    for (const int away : {2, 3, 4, 5, 8}) {
        rules::Position position = at_score(away, 1, "1 | 1");
        position.board = rules::Board::opening();
        position.crawford = rules::Crawford::after;
        for (const Level level : kLevels) CHECK(offers_double(position, level));
        // A pass would give up the gammon that wins the match.
        position.board = test::board_from("1x4 | 13x15");
        CHECK_FALSE(offers_double(position, Level::expert));
    }
    rules::Position redouble = at_score(7, 2, "6x5 5x5 | 6x4 5x4");
    redouble.cube = {2, rules::Side::first};
    CHECK(offers_double(redouble, Level::expert));
}

TEST_CASE("the take point is the known one where there are no gammons and no redouble") {
    const auto point_at = [](const rules::Position& position) {
        return take_point(position, decide_cube(position, 0));
    };
    // To pass leaves the taker 2-away and 1-away.
    const rules::Position level = at_score(2, 2, "5 2 | 1");
    CHECK(std::abs(point_at(level) - 0.32264) < 0.001);
    CHECK(std::abs(match_chance_at(level, 1) - (1 - 0.32264)) < 1e-9);
    const double for_a_long_race = point_at(for_money("10x10 | 11x10"));
    CHECK((for_a_long_race > 0.2 && for_a_long_race < 0.25));
}

TEST_CASE("a beaver is passed only if playing on would cost more") {
    const auto takes = [](const rules::Position& doubled) {
        return takes_beaver(after_take(doubled), Level::expert);
    };
    // The doubler wins with 17 rolls of 36, and then with 6.
    CHECK(takes(for_money("4 3 | 1")));
    CHECK_FALSE(takes(for_money("1x4 | 1")));
    // To pass would lose the match.
    CHECK(takes(at_score(5, 2, "1x4 | 1")));
}

}  // namespace
}  // namespace ldb::engine

#include "engine/player/player.h"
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

TEST_CASE("the computer beavers when the higher cube is to its gain") {
    // The doubler wins with 17 rolls of 36, and then with 19.
    CHECK(offers_beaver(for_money("4 3 | 1"), Level::expert));
    CHECK_FALSE(offers_beaver(for_money("5 2 | 1"), Level::expert));
    const CubeDecision cube = decide_cube_with_beavers(for_money("4 3 | 1"), 2);
    CHECK(std::abs(cube.doubled() - 4 * -2.0 / 36) < 1e-5);
    // A take already plays for the match, so a beaver would only give the doubler more to win.
    CHECK_FALSE(offers_beaver(at_score(5, 2, "4 3 | 1"), Level::expert));
    // The doubler is the favourite, but has no use for the further points.
    CHECK(offers_beaver(at_score(2, 4, "5 2 | 1"), Level::expert));
}

TEST_CASE("a double that a beaver would punish is not offered where beavers are allowed") {
    const rules::Position position = at_score(2, 4, "5 2 | 1");
    CHECK(offers_double(position, Level::expert));
    CHECK_FALSE(offers_double(position, Level::expert, {}, Beavers::allowed));
    CHECK(offers_double(for_money("5 2 | 1"), Level::expert, {}, Beavers::allowed));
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

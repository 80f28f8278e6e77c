#include <algorithm>
#include <cmath>
#include <random>

#include "engine/player/player.h"
#include "engine/search/search.h"
#include "positions.h"
#include "rules/ids.h"
#include "rules/legal_plays.h"
#include "rules/notation.h"
#include "support/boards.h"
#include "support/catch.h"

namespace ldb::engine {
namespace {

using rules::Board;
using rules::Position;
using rules::Side;
using rules::Win;
using test::board_from;
using test::near;
using test::needing;
using test::roll;

Position money(std::string_view board) {
    return {.board = board_from(board)};
}

TEST_CASE("the expert plays the opening rolls that nobody disputes") {
    const auto played = [](int high, int low) {
        const Position position{.dice = roll(high, low)};
        return rules::notation(position.board, choose_play(position, Level::expert));
    };
    CHECK(played(3, 1) == "8/5 6/5");
    CHECK(played(4, 2) == "8/4 6/4");
    CHECK(played(6, 1) == "13/7 8/7");
    CHECK(played(6, 5) == "24/13");
}

TEST_CASE("a ranking holds every legal play, best first, and searches a wanted one fully") {
    const Position position{.dice = roll(4, 4)};
    const Board worst = rank_plays(position, {.plies = 0}).back().after;
    const auto plays = rank_plays(position, {.plies = 2}, worst);
    CHECK(plays.size() == 52);
    CHECK(std::ranges::is_sorted(plays, std::greater{}, &RankedPlay::equity));
    CHECK(plays.front().plies == 2);
    CHECK(std::ranges::find(plays, worst, &RankedPlay::after)->plies == 2);
    CHECK(rank_plays({}, {}).empty());
}

TEST_CASE("the search of a play also judges the cube that the opponent then faces") {
    Position position = needing(3, 5);
    position.dice = roll(6, 2);
    for (const RankedPlay& play : rank_plays(position, {.plies = 1})) {
        const CubeDecision alone = decide_cube(next_turn(position, play.after), play.plies);
        CHECK(near(play.next_cube.no_double, alone.no_double));
        CHECK(near(play.next_cube.double_take, alone.double_take));
        CHECK(near(play.next_cube.chances.win, alone.chances.win));
        CHECK(play.next_cube.rights.may_double);
    }
    position.cube = {2, position.turn};
    CHECK_FALSE(rank_plays(position, {.plies = 0}).front().next_cube.rights.may_double);
}

TEST_CASE("in a game that is already won, every level takes checkers off") {
    Position position = money("4x2 2x2 1 | 6x14");
    position.dice = roll(2, 1);
    for (const Level level : kLevels) {
        CHECK(rules::after(position.board, choose_play(position, level)).mine.on(rules::kOff) ==
              12);
    }
}

TEST_CASE("the last rolls of a money game have their known cube equities") {
    const CubeDecision last = decide_cube(money("5 2 | 1"), 2);
    CHECK(near(last.no_double, 2.0 / 36));
    CHECK(near(last.double_take, 4.0 / 36));
    CHECK((last.should_double() && last.should_take()));
    CHECK_FALSE(decide_cube(money("4 3 | 1"), 2).should_double());
    CHECK_FALSE(decide_cube(money("1x4 | 1x4"), 2).should_take());
}

TEST_CASE("a redouble can be wrong where a first double is right") {
    // Jacoby's paradox: the cube would give the opponent's last roll its full worth.
    Position position = money("5 2 | 4 1");
    CHECK(decide_cube(position, 2).should_double());
    position.cube = {2, Side::first};
    CHECK_FALSE(decide_cube(position, 2).should_double());
}

TEST_CASE("the Jacoby and European rules change what a win is worth") {
    Position position = money("1x2 | 22x5 6x10");
    CHECK(near(equity_of(position, 1), 3));
    CHECK_FALSE(offers_double(position, Level::expert));
    position.rules.european = true;
    CHECK(near(equity_of(position, 1), 2));
    position.rules.jacoby = true;
    CHECK(near(equity_of(position, 1), 1));
    position.cube = {2, Side::second};
    CHECK(near(equity_of(position, 1), 2));
}

TEST_CASE("the score changes the cube decision") {
    CHECK_FALSE(offers_double({}, Level::expert));
    Position trailing = needing(4, 1);
    CHECK_FALSE(decide_cube(trailing, 1).should_double());
    trailing.crawford = rules::Crawford::after;
    CHECK(decide_cube(trailing, 1).should_double());
    // The opponent wins 10 times in 36: enough for money, too little when both need two points.
    const Board board = board_from("2x2 | 1");
    CHECK(takes_double({.board = board}, Level::expert));
    CHECK_FALSE(takes_double(needing(2, 2, board), Level::expert));
}

TEST_CASE("the start of the longest match is played like a money game") {
    const Board board = board_from("6x3 5x3 4x3 | 6x4 5x3 4x3");
    CHECK(near(decide_cube(needing(999, 999, board), 1).double_take,
               decide_cube({.board = board}, 1).double_take, 0.01));
}

Position random_position(std::mt19937& random) {
    const auto below = [&](int limit) { return static_cast<int>(random() % unsigned(limit)); };
    const std::array needs{1, 2, 3, 7, 64, 999};
    Position position =
        below(3) == 0 ? Position{} : needing(needs[random() % 6], needs[random() % 6]);
    if (position.crawford != rules::Crawford::during && below(2) == 0) {
        position.cube = {2 << below(15), rules::kSides[random() % 2]};
    }
    position.board = {};
    for (int side = 0; side < 2; ++side, position.board = position.board.flipped()) {
        const int farthest = 1 + below(rules::kBar);
        for (int left = 1 + below(rules::kCheckers); left > 0; --left) {
            const int point = 1 + below(farthest);
            const bool is_free = point == rules::kBar || position.board.theirs_on(point) == 0;
            position.board.mine.move(rules::kOff, is_free ? point : rules::kBar);
        }
    }
    position.dice = test::random_roll(random);
    return position;
}

TEST_CASE("any board, score and cube gets finite equities and a legal play") {
    std::mt19937 random{6};
    for (std::size_t i = 0; i < 100; ++i) {
        const Position position = random_position(random);
        INFO("position " << i);
        const CubeDecision cube = decide_cube(position, 1);
        REQUIRE(std::isfinite(cube.no_double + cube.double_take + equity_of(position, 0)));
        const Level level = kLevels[i < 3 ? 4 : i % 4];
        const rules::Play play = choose_play(position, level);
        REQUIRE(rules::check_play(position.board, *position.dice, play));
        REQUIRE(play == choose_play(position, level));
        REQUIRE((rules::may_double(position) || !offers_double(position, level)));
    }
}

TEST_CASE("a resignation is accepted unless it dodges a larger loss") {
    const auto accepts = [](Position position, Win offer) {
        position.resignation = offer;
        return accepts_resignation(position);
    };
    Position position = money("13x3 6x12 | 1x4");
    CHECK_FALSE(accepts(position, Win::single));
    CHECK(accepts(position, Win::gammon));
    CHECK(accepts(needing(3, 1, position.board), Win::single));
    CHECK(accepts({}, Win::single));
    position.rules.jacoby = true;
    CHECK(accepts(position, Win::single));
}

TEST_CASE("plays that are cashed rank by how near a take is, and none that was left behind ties") {
    const Position position =
        *rules::parse_position(GENERATE("XGID=----A-D-B-C-dB-a-c-bCbb-a-:0:0:1:43:2:5:0:7:10",
                                        "XGID=--ab-BC-C---dC---bbbb--BB-:0:0:1:21:0:0:1:0:10"));
    const std::vector<RankedPlay> plays = rank_plays(position, {.plies = 2});
    REQUIRE(plays.back().plies < 2);
    for (const RankedPlay& searched : plays) {
        for (const RankedPlay& other : plays) {
            if (searched.plies == 2 && other.plies < 2) CHECK(other.equity != searched.equity);
        }
    }
    CHECK(plays.front().plies == 2);
    const std::vector<RankedPlay> glanced = rank_plays(position, {.plies = 0});
    for (std::size_t rank = 1; rank < glanced.size(); ++rank) {
        const RankedPlay& before = glanced[rank - 1];
        if (before.equity == -1 && glanced[rank].equity == -1)
            CHECK(before.next_cube.double_take <= glanced[rank].next_cube.double_take + 1e-5);
    }
}

}  // namespace
}  // namespace ldb::engine

#include "rules/position.h"
#include "support/boards.h"
#include "support/catch.h"

namespace ldb::rules {
namespace {

using test::refusal;

int points_against(const Position& position, const std::string& loser) {
    return points_for(position, loss_of(test::board_from("|" + loser).theirs));
}

Position with_turn(Position position, Side turn) {
    position.turn = turn;
    return position;
}

TEST_CASE("a gammon counts double and a backgammon triple") {
    const Position position{.cube = {2, Side::second}};
    CHECK(points_against(position, "18 6x14") == 4);
    CHECK(points_against(position, "19 6x14") == 6);
    CHECK(points_against(position, "bar 6x14") == 6);
    CHECK(points_against(position, "bar 6x13") == 2);
    CHECK(points_against({.cube = {64, Side::first}}, "bar 6x14") == 192);
}

TEST_CASE("European scoring counts a backgammon as a gammon") {
    CHECK(points_against({.rules = {.european = true}}, "bar 6x14") == 2);
}

TEST_CASE("under the Jacoby rule a gammon counts only after a player's double") {
    const Rules jacoby{.jacoby = true};
    CHECK(points_against({.rules = jacoby}, "6x15") == 1);
    CHECK(points_against({.rules = jacoby, .cube = {2, Side::second}}, "6x15") == 4);
    CHECK(points_against({.rules = jacoby, .cube = {2, std::nullopt}}, "6x15") == 2);
}

TEST_CASE("there is one Crawford game in a match") {
    Position game{.rules = {.match_length = 5, .crawford = true}, .score = {3, 2}};
    game = next_game(game, Side::first, 1);
    CHECK_FALSE(may_double(game));
    CHECK_CONTAINS(refusal(check_double(with_turn(game, Side::second))), "Crawford");
    game = next_game(game, Side::second, 1);
    CHECK(may_double(with_turn(game, Side::second)));
    CHECK_CONTAINS(refusal(check_double(game)), "dead");
    game = next_game(game, Side::second, 1);
    CHECK(game.score == Score{4, 4});
    CHECK(game.crawford == Crawford::after);
}

TEST_CASE("the Crawford rule has no effect outside a match") {
    CHECK(may_double(next_game({.rules = {.crawford = true}}, Side::first, 1)));
}

TEST_CASE("only the cube's owner may redouble, and a pass costs the old stake") {
    const Position taken = after_take({.rules = {.match_length = 7}, .score = {1, 3}});
    CHECK(refusal(check_double(taken)) == "only the cube's owner may redouble");
    CHECK(may_double(with_turn(taken, Side::second)));
    CHECK(next_game(taken, Side::second, taken.cube.value).score == Score{1, 5});
}

TEST_CASE("a match goes on until a player has the points") {
    const Rules rules{.match_length = 5};
    CHECK_FALSE(match_winner(rules, next_game({rules, {2, 0}}, Side::first, 1).score));
    CHECK(match_winner(rules, {2, 6}) == Side::second);
}

}  // namespace
}  // namespace ldb::rules

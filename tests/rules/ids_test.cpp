#include "rules/ids.h"

#include "support/boards.h"
#include "support/catch.h"

namespace ldb::rules {
namespace {

using test::refusal;

TEST_CASE("a Position ID has the player who is not on roll first") {
    CHECK(position_id(Board::opening()) == "4HPwATDgc/ABMA");
    CHECK(position_id(test::board_from("24 2x7 1x7 | 12x2 5x13")) == "8P8BAwB/fwAAIA");
}

TEST_CASE("a Match ID is read and written as GNU Backgammon's manual shows it") {
    const Position position = *parse_position("4HPwATDgc/ABMA:QYkqASAAIAAA");
    CHECK(position.rules.match_length == 9);
    CHECK(position.score == Score{2, 4});
    CHECK(position.cube == Cube{2, Side::first});
    CHECK(position.turn == Side::second);
    CHECK(position.dice == test::roll(5, 2));
    CHECK(match_id(position) == "QYkqASAAIAAE");
}

TEST_CASE("an XGID gives the cube as a power of two") {
    const Position position = *parse_position("XGID=--CBCBC------B--b--cabbcb-:1:1:1:21:0:0:0:0:8");
    CHECK(position.cube == Cube{2, position.turn});
    CHECK(position.board ==
          test::board_from("13x2 6x3 5x2 4x3 3x2 2x3 | 9x2 6x3 5 4x2 3x2 2x3 1x2"));
    CHECK(xgid(position) == "XGID=--CBCBC------B--b--cabbcb-:1:1:1:21:0:0:0:0:10");
}

TEST_CASE("an XGID with the top player on roll is turned round") {
    const Position position = *parse_position("aA----------------------b-:0:0:-1:00:2:4:1:5:10");
    CHECK(position.board == test::board_from("bar 1x2 | 1"));
    CHECK(position.score[position.turn] == 4);
    CHECK(position.crawford == Crawford::during);
}

TEST_CASE("a bad ID is refused with the reason") {
    CHECK(*parse_position("Position ID: 4HPwATDgc/ABMA\n Match ID : QYkqASAAIAAA") ==
          *parse_position("GNUbg ID: 4HPwATDgc/ABMA:QYkqASAAIAAA"));
    CHECK_CONTAINS(refusal(parse_position("4HPwATDg")), "14 letters");
    CHECK_CONTAINS(refusal(parse_position("//////////////")), "over 15 checkers");
    CHECK_CONTAINS(refusal(parse_position("4HPwATDgc/ABMA:x")), "Match ID");
    CHECK_CONTAINS(refusal(parse_position("XGID=-b----E-C---eE---c-e----B-:0:0:1:77:0:0:0:0:10")),
                   "its dice");
}

TEST_CASE(
    "an XGID keeps the rule of beavers, and a beaver or a raccoon that waits for its answer") {
    const auto read = [](const std::string& rest) {
        const std::string id = "XGID=-b----E-C---eE---c-e----B-:" + rest;
        const Position position = *parse_position(id);
        CHECK(xgid(position) == id);
        return position;
    };
    CHECK(read("0:0:1:00:0:0:2:0:10").rules == Rules{.beavers = true});
    CHECK(read("0:0:1:D:0:0:3:0:10").rules == Rules{.jacoby = true, .beavers = true});
    CHECK(after_take(read("0:0:1:B:0:0:2:0:10")).cube == Cube{4, Side::first});
    CHECK(after_take(read("1:1:1:R:0:0:2:0:10")).cube == Cube{16, Side::first});
    CHECK_CONTAINS(refusal(parse_position("XGID=-b----E-C---eE---c-e----B-:0:0:1:B:0:0:0:7:10")),
                   "a match does not allow");
    CHECK_CONTAINS(refusal(parse_position("XGID=-b----E-C---eE---c-e----B-:15:1:1:R:0:0:2:0:10")),
                   "too high");
    CHECK_CONTAINS(refusal(parse_position("11ccccchhhjjjjj:66666888dddddoo:N0N:42:B::1:2:5:")),
                   "an OpenGammon ID");
}

}  // namespace
}  // namespace ldb::rules

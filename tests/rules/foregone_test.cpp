#include "rules/foregone.h"

#include <map>

#include "rules/legal_plays.h"
#include "support/boards.h"
#include "support/catch.h"

namespace ldb::rules {
namespace {

// What the player on roll loses, if that is sure.
std::optional<Win> sure_loss(std::string_view board, const Rules& rules = {}) {
    const auto outcome = foregone_outcome({.rules = rules, .board = test::board_from(board)});
    return outcome && outcome->winner == Side::second ? std::optional{outcome->win} : std::nullopt;
}

TEST_CASE("a race is over only when no dice can change the winner or the size") {
    CHECK(sure_loss("6x5 | 1x2") == Win::single);
    CHECK(sure_loss("6x5 | 2 1") == Win::single);
    CHECK_FALSE(sure_loss("6x4 | 1x2"));
    CHECK_FALSE(sure_loss("6x5 | 2x2"));
    CHECK_FALSE(sure_loss("24 6x9 | 2x2"));
    CHECK_FALSE(sure_loss("7x3 6x12 | 1x2"));
    CHECK(sure_loss("7x4 6x11 | 1x2") == Win::gammon);
    CHECK_FALSE(sure_loss("20x4 6x11 | 1x2"));
    CHECK(sure_loss("20x5 6x10 | 1x2") == Win::backgammon);
    CHECK(sure_loss("20x5 6x9 | 1x2") == Win::single);
}

TEST_CASE("a size that does not count keeps no game open") {
    CHECK(sure_loss("7x3 6x12 | 1x2", {.jacoby = true}) == Win::single);
    CHECK(sure_loss("20x4 6x11 | 1x2", {.european = true}) == Win::gammon);
}

TEST_CASE("the player on roll is a roll ahead, and wins what the cube says") {
    const Position position{.board = test::board_from("1x2 | 1"), .cube = {4, Side::second}};
    CHECK(foregone_outcome(position) == Outcome{Side::first, Ending::foregone, Win::single, 4});
    CHECK_FALSE(foregone_outcome({.board = test::board_from("2x2 | 1")}));
}

// Against the worst of all the rolls, with the best of all the plays.
int rolls_by_search(const Checkers& checkers, std::map<Checkers, int>& known) {
    if (checkers.all_off()) return 0;
    if (const auto found = known.find(checkers); found != known.end()) return found->second;
    int most = 0;
    for (int high = 1; high <= 6; ++high) {
        for (int low = 1; low <= high; ++low) {
            int fewest = kCheckers * kHomePoints;
            for (const auto& legal : legal_plays({checkers, {}}, test::roll(high, low)))
                fewest = std::min(fewest, rolls_by_search(legal.after.mine, known));
            most = std::max(most, fewest + 1);
        }
    }
    return known[checkers] = most;
}

TEST_CASE("the most rolls that a bear-off can take are those that a search finds") {
    std::map<Checkers, int> known;
    for (const char* board : {"6x7 |", "3x5 2x5 1x5 |"})
        rolls_by_search(test::board_from(board).mine, known);
    CHECK(known.size() > 1500);
    for (const auto& [checkers, rolls] : known) REQUIRE(most_rolls_to_bear_off(checkers) == rolls);
}

}  // namespace
}  // namespace ldb::rules

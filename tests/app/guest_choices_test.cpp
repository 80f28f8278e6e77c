#include <set>

#include "app/guest/choices.h"
#include "base/format.h"
#include "base/text.h"
#include "rules/legal_plays.h"
#include "rules/notation.h"
#include "support/boards.h"
#include "support/catch.h"

namespace ldb::app {
namespace {

// The play in notation, or why there is none.
std::string play_in(std::string_view text, const rules::Board& board, rules::Dice dice) {
    const auto lines = split_lines(text);
    const auto play = play_meant(understand({lines.begin(), lines.end()}), board, dice);
    return play ? notation(board, *play) : describe(play.error());
}

TEST_CASE("plays are numbered from the back checkers forward") {
    std::vector<std::string> listed;
    for (const NumberedPlay& play : choices_for(rules::Board::opening(), test::roll(6, 5)).plays) {
        listed.push_back(fmt::format("{}. {}", play.number, play.notation));
    }
    CHECK(join(listed, ", ") ==
          "1. 24/18 13/8, 2. 24/18 8/3, 3. 24/13, 4. 13/8 13/7, 5. 13/7 8/3, 6. 13/2, 7. 8/3 8/2");
}

TEST_CASE("beyond 120 plays, each is in one shortlist, and no number is used twice") {
    // Fifteen blots with 1-1 have about the most plays that there can be.
    const rules::Board board = test::board_from("24 22 20 18 16 14 12 10 9 8 7 6 5 4 3 | 2 24x2");
    for (const int die : {1, 3}) {
        const PlayChoices choices = choices_for(board, test::roll(die, die));
        CHECK(choices.shortlists.size() <= kMostPlaysListed);
        std::set<int> numbers;
        std::set<std::string> beginnings;
        std::set<rules::Board> boards;
        std::size_t listed = 0;
        for (const Shortlist& list : choices.shortlists) {
            CHECK(list.plays.size() <= kMostPlaysListed);
            CHECK(beginnings.insert(list.beginning).second);
            numbers.insert(list.number);
            for (const NumberedPlay& play : list.plays) {
                numbers.insert(play.number);
                boards.insert(after(board, choices.plays.at(listed).play));
                REQUIRE(choices.plays.at(listed).number == play.number);
                REQUIRE(choices.plays.at(listed++).play == play.play);
            }
        }
        CHECK(listed == rules::legal_plays(board, test::roll(die, die)).size());
        CHECK(boards.size() == listed);
        CHECK(numbers.size() == listed + choices.shortlists.size());
    }
}

TEST_CASE("a reply is acted on only if exactly one reading of it is legal") {
    const auto [text, meaning] = GENERATE(table<std::string, std::string>({
        {"3", "24/13"},
        {"3. 24/13", "24/13"},
        {"65\n24/13", "24/13"},
        {"24/13\nBob\n24/7", "24/13"},
        {"I run one from 24 to 18 and then to 13", "24/13"},
        {"8", "no play has the number 8"},
        {"4. 24/13", "that could mean 24/13 or 13/8 13/7"},
        {"24/13\nHmm\n13/2", "that could mean 24/13 or 13/2"},
        {"3\n13/1", "13/1 does not fit"},
    }));
    CAPTURE(text);
    CHECK_CONTAINS(play_in(text, rules::Board::opening(), test::roll(6, 5)), meaning);
}

TEST_CASE("a bare number that is also a play run together needs its sign") {
    const rules::Board board = test::board_from("24 22 20 18 16 14 12 10 8 6 5 | 24x2");
    CHECK(play_in("52", board, test::roll(2, 1)).starts_with("that could mean"));
    CHECK(play_in("#52", board, test::roll(2, 1)) ==
          choices_for(board, test::roll(2, 1)).play(52)->notation);
}

}  // namespace
}  // namespace ldb::app

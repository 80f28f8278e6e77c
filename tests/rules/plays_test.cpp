#include <map>
#include <random>
#include <set>

#include "rules/command.h"
#include "rules/ids.h"
#include "rules/legal_plays.h"
#include "rules/notation.h"
#include "support/boards.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace ldb::rules {
namespace {

using test::board_from;
using test::refusal;
using test::roll;
using Texts = std::set<std::string>;

Texts plays_of(std::string_view board_text, Dice dice) {
    const Board board = board_from(board_text);
    Texts plays;
    for (const LegalPlay& legal : legal_plays(board, dice)) {
        plays.insert(notation(board, legal.play));
    }
    return plays;
}

// The play in standard notation, or the reason it is refused.
std::string read(const Board& board, Dice dice, std::string_view text) {
    const auto play = parse_play(board, dice, text);
    return play ? notation(board, *play) : play.error().message;
}

// A second generator, which tries every order of the dice and knows no shortcuts.
void try_all(const Board& board, const std::vector<int>& dice, int pips,
             std::map<int, std::set<Board>>& by_pips) {
    by_pips[pips].insert(board);
    for (std::size_t i = 0; i < dice.size() && (i == 0 || dice[i] != dice[0]); ++i) {
        for (int from = 1; from <= kBar; ++from) {
            const int to = from - dice[i];
            const int rear = board.mine.rearmost();
            const bool lands =
                to > 0 ? board.theirs_on(to) < 2 : rear <= 6 && (to == 0 || from == rear);
            if (board.mine.on(from) == 0 || (rear == kBar && from != kBar) || !lands) continue;
            Board next = board;
            next.move(from, std::max(to, 0));
            std::vector<int> rest = dice;
            rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(i));
            try_all(next, rest, pips + dice[i], by_pips);
        }
    }
}

TEST_CASE("every position of the reference table has exactly its listed results") {
    const std::string table = test::contents_of(test::source_path("tests/data/legal-plays.tsv"));
    const auto lines = split_lines(table);
    REQUIRE(lines.size() == 998);
    for (std::size_t i = 1; i < lines.size(); ++i) {
        const auto fields = split(lines[i], '\t');
        INFO(fields[1] << ' ' << fields[2]);
        const Board board = *parse_position_id(fields[1]);
        const Dice dice = Dice::parse(fields[2]).value();
        std::multiset<std::string> found;
        for (const LegalPlay& legal : legal_plays(board, dice)) {
            found.insert(position_id(legal.after));
            const auto reread = parse_play(board, dice, notation(board, legal.play));
            REQUIRE(refusal(reread).empty());
            REQUIRE(after(board, *reread) == legal.after);
        }
        const auto listed = split_words(fields.size() > 4 ? fields[4] : "");
        REQUIRE(found == std::multiset<std::string>(listed.begin(), listed.end()));
    }
}

TEST_CASE("the generator agrees with a naive one throughout random games") {
    const unsigned seed = GENERATE(1U, 2U, 3U, 4U, 5U);
    INFO("seed " << seed);
    std::mt19937 random{seed};
    for (Board board = Board::opening(); !board.is_over(); board = board.flipped()) {
        const Dice dice = test::random_roll(random);
        std::map<int, std::set<Board>> by_pips;
        try_all(board, dice_left(dice, {}), 0, by_pips);
        by_pips[0].clear();
        const auto plays = legal_plays(board, dice);
        std::set<Board> found;
        for (const LegalPlay& legal : plays) found.insert(legal.after);
        REQUIRE(found.size() == plays.size());
        REQUIRE(found == by_pips.rbegin()->second);
        if (!plays.empty()) board = plays[random() % plays.size()].after;
    }
}

TEST_CASE("the opening position has the known number of plays for each roll") {
    const std::map<std::string, std::size_t> counts{
        {"11", 42}, {"21", 15}, {"22", 75}, {"31", 16}, {"32", 17}, {"33", 73}, {"41", 14},
        {"42", 18}, {"43", 17}, {"44", 52}, {"51", 8},  {"52", 8},  {"53", 9},  {"54", 9},
        {"55", 4},  {"61", 10}, {"62", 14}, {"63", 14}, {"64", 14}, {"65", 7},  {"66", 11}};
    for (const auto& [dice, count] : counts) {
        CHECK(legal_plays(Board::opening(), *Dice::parse(dice)).size() == count);
    }
}

TEST_CASE("as much of the roll as possible is played, and else the larger die") {
    CHECK(plays_of("24 2x7 1x7 | 12x2 5x13", roll(6, 5)) == Texts{"24/18"});
    CHECK(plays_of("24 8 2x6 1x7 | 11x2 7x2 6x11", roll(6, 4)) == Texts{"24/20 8/2"});
    CHECK(plays_of("24 2x7 1x7 | 16x2 5x13", roll(5, 5)) == Texts{"24/14"});
}

TEST_CASE("a high die bears off only the rearmost checker") {
    CHECK(plays_of("5 2 | 6x15", roll(4, 2)) == Texts{"5/1 2/off", "5/off"});
    CHECK(plays_of("6x2 1x2 | 23x2 22x2 6x11", roll(4, 3)).empty());
    CHECK(plays_of("6 4 | 24 6x14", roll(6, 1)) == Texts{"6/off 4/3", "6/off"});
}

TEST_CASE("the last checker may come off with one die unless two would hit") {
    CHECK(read(board_from("4 | 6x15"), roll(6, 2), "4/off") == "4/off");
    CHECK(read(board_from("4 | 6x15"), roll(6, 2), "4/2/off") == "4/off");
    CHECK(plays_of("4 | 23 6x14", roll(6, 2)) == Texts{"4/2*/off"});
}

TEST_CASE("a hit on the way is made only when written or unavoidable") {
    const Board board = *parse_position_id("4HXwATDgc/ABMA");
    CHECK(read(board, roll(6, 3), "24/15") == "24/15");
    CHECK(read(board, roll(6, 3), "24/18*/15") == "24/18*/15");
    CHECK(read(board, roll(6, 3), "18/15 24/18") == "24/18*/15");
    CHECK(read(board_from("24 | 7 4x2"), roll(6, 3), "24/15") == "24/18*/15");
    CHECK(read(board_from("24 | 7 4"), roll(6, 3), "24/15") ==
          "that could mean 24/18*/15 or 24/21*/15; say which");
}

TEST_CASE("plays are read however people type them") {
    for (const char* text : {"24/18 13/11", "24-18,13-11", "24 18 13 11", "13/11  24 / 18"}) {
        CHECK(read(Board::opening(), roll(6, 2), text) == "24/18 13/11");
    }
    for (const char* text : {"8/5(2) 6/3(2)", "8/5x2 6/3 X2", "6/3 8/5 6/3 8/5"}) {
        CHECK(read(Board::opening(), roll(3, 3), text) == "8/5(2) 6/3(2)");
    }
    for (const char* text : {"bar/22* 6/5", "B/22 6/5", "6/5 25/22"}) {
        CHECK(read(board_from("bar 6 | 3"), roll(3, 1), text) == "bar/22* 6/5");
    }
    for (const char* text : {"6/off 1/Off", "6/o 1/o", "6/0 1/0"}) {
        CHECK(read(board_from("6 2 1 | 3"), roll(6, 1), text) == "6/off 1/off");
    }
}

TEST_CASE("a refusal names the rule") {
    const Board opening = Board::opening();
    CHECK(read(opening, roll(5, 2), "24/19 13/11") == "point 19 is blocked");
    CHECK(read(opening, roll(5, 5), "24/14 13/8(2)") == "point 19 is blocked");
    CHECK(read(opening, roll(5, 2), "13/8") == "the 2 is still to play");
    CHECK(read(opening, roll(5, 2), "") == "the 5-2 is still to play");
    CHECK(read(opening, roll(5, 2), "13/9 13/11") == "13/9 13/11 does not fit a roll of 5-2");
    CHECK(read(opening, roll(5, 2), "14/9 13/11") == "there is no checker to move on point 14");
    CHECK_CONTAINS(read(opening, roll(6, 2), "6/off 13/11"), "must be home");
    CHECK_CONTAINS(read(opening, roll(5, 2), "8/13"), "does not go forward");
    CHECK_CONTAINS(read(opening, roll(5, 2), "13/"), "is not a play");
    CHECK_CONTAINS(read(board_from("bar 13 | 6x2"), roll(5, 2), "13/6"), "must enter first");
    CHECK_CONTAINS(read(board_from("24 2x7 1x7 | 12x2 5x13"), roll(6, 5), "24/19"), "the larger");
    CHECK_CONTAINS(read(board_from("24 8 2x6 1x7 | 11x2 7x2 6x11"), roll(6, 4), "8/4"),
                   "both dice can be played");
}

TEST_CASE("only steps that lead on to a legal play are offered") {
    const Board board = board_from("24 8 2x6 1x7 | 11x2 7x2 6x11");
    CHECK(next_steps(board, roll(6, 4), {}) == std::vector<Step>{{8, 6}, {24, 4}});
    CHECK(next_steps(board, roll(6, 4), Play{}.then({8, 6}).then({24, 4})).empty());
}

TEST_CASE("verbs are read in any case and from any unique prefix") {
    CHECK(parse_command("DOU")->verb == Verb::offer_double);
    CHECK(parse_command("drop")->verb == Verb::pass);
    CHECK(parse_command("resi g")->level == Win::gammon);
    CHECK(parse_command("move")->hops.empty());
    CHECK(parse_command("m 8/5 6/5")->hops.size() == 2);
    CHECK(parse_command("b/22")->hops == std::vector<Hop>{{kBar, 22}});
    CHECK(refusal(parse_command("res")) == "\"res\" could be resign or resend");
    CHECK(refusal(parse_command("take it")) == "take takes nothing after it");
}

}  // namespace
}  // namespace ldb::rules

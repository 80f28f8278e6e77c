#include <algorithm>

#include "base/charset.h"
#include "base/format.h"
#include "record/readings.h"

namespace ldb::record {
namespace {

using namespace rules;

Reading read_game(std::string_view lines, std::string_view length = "5") {
    return read(fmt::format("{} point match\nGame 1\nAnn : 0    Bob : 0\n{}", length, lines));
}

TEST_CASE("Jellyfish's own dialect") {
    const Reading reading = read(fixture("jellyfish.mat"));
    CHECK(summary(reading) == "5 3 1-3 g2m2");
    CHECK(moves_of(reading) ==
          "31: 8/5 6/5, 64: 24/18 13/9, 61: 13/7* 8/7, 66: no move, doubles to 2, takes, "
          "21: 24/23 13/11, 21: bar/23 24/23, 65:, resigns a single game, agrees");
    CHECK(moves_of(reading, 1).starts_with("31: 8/5 6/5, 42: 8/4 6/4, 11: 8/7 8/7"));
    // Its "Wins" is in the wrong column, which the next game's score shows.
    CHECK(reading.match.games[1].outcome.value().winner == Side::first);
}

TEST_CASE("DailyGammon's wide columns and unannounced Nackgammon") {
    const Reading reading = read(fixture("dailygammon-nackgammon.mat"));
    CHECK(summary(reading) == "3 1 0-1");
    CHECK(reading.match.games[0].start.board == Board::nackgammon());
    CHECK(reading.match.games[0].start.turn == Side::second);
}

TEST_CASE("GridGammon's ratings, head start, missing result and forfeit") {
    const Reading reading = read(fixture("gridgammon.mat"));
    CHECK(summary(reading) == "7 2 3-7");
    CHECK(reading.match.players == BySide<std::string>{"Ann", "Bob"});
    CHECK(reading.match.games[0].outcome == Outcome{Side::first, Ending::resigned, Win::gammon, 2});
    CHECK(reading.match.games[1].outcome.value().ending == Ending::forfeited);
}

TEST_CASE("eXtreme Gammon's tags, notation, beaver and set position") {
    const Reading reading = read(fixture("extreme-gammon.xg"));
    CHECK(summary(reading) == "0 2 9-0 g1m3");
    CHECK(reading.match.players == BySide<std::string>{"Ann", "Bob"});
    CHECK(reading.match.event == "Friday night");
    CHECK(reading.match.date == "2025-03-09");
    CHECK(moves_of(reading) ==
          "64: 24/18 13/9, 66: 13/7*(2) 8/2(2), 66: no move, 43: 13/5, 21: bar/22, doubles to 2, "
          "beavers to 4, 21: 6/4 5/4, 53:, resigns a gammon, agrees");
    CHECK(reading.match.games[0].moves.back().before.cube == Cube{4, Side::second});
    CHECK(reading.match.games[1].outcome ==
          Outcome{Side::first, Ending::borne_off, Win::single, 1});

    const Reading untagged = read(replace_all(fixture("extreme-gammon.xg"), "Jacoby", "Other"));
    CHECK(untagged.match.rules.jacoby);
}

TEST_CASE("Backgammon Galaxy's unmarked hits and points cut to fit") {
    const Reading reading = read(fixture("galaxy.txt"));
    CHECK(summary(reading) == "3 1 0-3");
    CHECK_CONTAINS(moves_of(reading), "61: 13/7* 8/7");
    const Reading cut = read_game("1) 31: 8/5 6/5  Doubles\n2) Takes\n  Wins 3 points", "3");
    CHECK(cut.match.games[0].outcome == Outcome{Side::first, Ending::resigned, Win::gammon, 4});
}

std::string awkward(const std::string& name) {
    return test::contents_of(test::source_path("tests/data/failing-inputs/" + name));
}

TEST_CASE("a line of the result may be joined to the one before") {
    CHECK(summary(read(awkward("galaxy-line-number-twice.txt"))) == "1 1 0-1");
    CHECK(summary(read_game("1) 31: 8/5 6/5  42: 8/4 6/4  2)  Wins 1 point   Losses 1 point")) ==
          "5 1 1-0");
    CHECK(summary(read_game("1) 33: 8/5(2) 6/3(2) 42: 8/4 6/4 ; see 2) Wins")) == "5 1 0-0");
}

TEST_CASE("Backgammon Galaxy's single game to 16 may have the Jacoby rule") {
    const std::string text = awkward("galaxy-money-as-16-points.txt");
    CHECK(summary(read(text)) == "16 1 1-0");
    CHECK_CONTAINS(reasons(read(replace_all(text, "16 point", "15 point"))), "the game was worth");
}

TEST_CASE("another variation is refused in one message") {
    const std::string text = awkward("sixteen-checker-variant.mat");
    CHECK_CONTAINS(test::refusal(read_match(text)), "\"Backgammon +1\" is not supported");
    CHECK_CONTAINS(test::refusal(read_match(replace_all(text, "Game type", "Spielart"))),
                   "is not supported");
    CHECK_CONTAINS(test::refusal(read_match(replace_all(text, "Backgammon +1", "Plakoto"))),
                   "\"Plakoto\" is not supported");
    CHECK(summary(read(replace_all(text, "Backgammon +1", "Match"))) == "1 1 0-0 g1m1");
    CHECK(read("; [Variation \"Tavla\"]\n" + fixture("gnubg.mat")).problems.empty());

    std::string unnamed = "1 point match\nGame 1\nAnn : 0   Bob : 0\n";
    for (int line = 1; line <= 4; ++line)
        unnamed += fmt::format("{}) 21: 20/17  21: 20/17\n", line);
    CHECK_CONTAINS(test::refusal(read_match(unnamed)), "seems to be a variation");
}

TEST_CASE("plays that a file marks as illegal are no sign of another variation") {
    std::string text = "1 point match\nGame 1\nAnn : 0   Bob : 0\n";
    const std::string play =
        "66: Illegal play (1;0;0;1;1;A;B;0;0;0;1;0;0;-2;0;0;0;0;5;0;3;0;0;0;-5;5;0;0;0;-3;0;-5;0;0;"
        "0;0;2;0;0;0;)";
    for (int line = 1; line <= 4; ++line) text += fmt::format("{0}) {1}  {1}\n", line, play);
    CHECK(read(text).problems.size() == 8);
}

TEST_CASE("a position is put down to a program only if it names one") {
    const std::string text = awkward("bgblitz-position.txt");
    CHECK_CONTAINS(test::refusal(read_match(text)), "a position or an analysis, not a match");
    CHECK_CONTAINS(test::refusal(read_match(text + "BGBlitz 3")), "from BGBlitz");
    CHECK_CONTAINS(test::refusal(read_match(text + "eXtreme Gammon Version: 2")), "from eXtreme");
}

TEST_CASE("Backgammon Studio's merged hops, empty lines and wild points") {
    const Reading reading = read(fixture("studio.txt"));
    CHECK(summary(reading) == "3 1 0-3");
    CHECK(moves_of(reading) == "54: 13/4, 55: 13/3(2), 32:");
}

TEST_CASE("a club's Latin-1, repeated last move, missing game and unfinished match") {
    const Reading reading = read(fixture("club.mat"));
    CHECK(summary(reading) == "9 2 1-2 g1m2 g2m0");
    CHECK(reading.match.players == BySide<std::string>{"Åse", "Bjørn"});
    CHECK(reading.match.event == "Tromsø Open");
    CHECK(reasons(reading) ==
          "Åse moves after the game is over; it is left out\n"
          "the score is given as 1-2, but the games before make it 0-2");
    CHECK_FALSE(reading.match.games[1].outcome);
}

TEST_CASE("GNU Backgammon's single blank between the columns") {
    const Reading reading = read(fixture("gnubg.mat"));
    CHECK(summary(reading) == "1 1 1-0");
    CHECK(moves_of(reading).ends_with("22: 24/20 13/11(2), 61: 13/7 8/7"));
}

TEST_CASE("free comments are not taken for the match length or a game") {
    const Reading reading = read(fixture("free-comments.txt"));
    CHECK(summary(reading) == "11 1 0-1");
    CHECK(reading.match.event == "Кубок клуба");
    CHECK(reading.match.games[0].moves[1].comments ==
          std::vector<Comment>{{{}, "Both make a point."}});
}

TEST_CASE("a comment that starts like a move, a result or a heading changes nothing") {
    const std::string comment =
        GENERATE("Win probability was 55%", "Double here is close", "Take care of the blot",
                 "12:45 resumed", "12:45", "3-point match from here, in effect",
                 "Money game players would take this.", "Game 3 of the club final");
    const auto lines = split_lines(
        "5 point match\nGame 1\nAnn : 0    Bob : 0\n1) 31: 8/5 6/5  42: 8/4 6/4\n"
        "2) Doubles  Drops\n Wins 1 point\nGame 2\nAnn : 1    Bob : 0\n Wins 2 points\n");
    for (std::size_t at = 0; at <= lines.size(); ++at) {
        Strings with_comment{lines.begin(), lines.end()};
        with_comment.insert(with_comment.begin() + static_cast<std::ptrdiff_t>(at), comment);
        CAPTURE(comment, at);
        CHECK(summary(read(join(with_comment, "\n"))) == "5 2 3-0");
    }
}

TEST_CASE("results and headings are read in other words too") {
    for (const std::string result :
         {"Wins the match", "Wins\t1 pt and the match", "Wins 1 (resigned)", "Wins on time",
          "Wins 1 point after a dispute"}) {
        CHECK(summary(read_game("1) 31: 8/5 6/5\n " + result, "1")) == "1 1 1-0");
    }
    CHECK_CONTAINS(reasons(read_game("Wins easily")), "may be the result");
    CHECK_CONTAINS(reasons(read_game("31: 8/55 6/5")), "illegal play");
    CHECK(summary(read("Money game club\n5 point match (Crawford)\nGame 1\nA : 0  B : 0\n Wins 1 "
                       "point\nGame 2 of 2 (last)\nA : 1  B : 0\n")) == "5 2 1-0");
}

TEST_CASE("comments before the first move and at the end of a line are kept") {
    const Reading reading =
        read_game("; first\n1) 31: 8/5 6/5  42: 8/4 6/4  ; standard\n*) 61: 13/7 8/7\n");
    CHECK(moves_of(reading) == "31: 8/5 6/5, 42: 8/4 6/4, 61: 13/7 8/7");
    CHECK(reading.match.games[0].moves[0].comments.at(0).text == "first");
    CHECK(reading.match.games[0].moves[1].comments.at(0).text == "standard");
}

TEST_CASE("a resignation can name its size, and be accepted or rejected") {
    const std::string start = "1) 31: 8/5 6/5  42: 8/4 6/4\n2) ";
    CHECK(summary(read_game(start + "Resigns gammon  Accepts\n")) == "5 1 0-2");
    CHECK(summary(read_game(start + "Resigns  Rejects\n3) 61: 13/7 8/7\n")) == "5 1 0-0");
}

TEST_CASE("one play from the 23 point is a fault, and no sign of Nackgammon") {
    CHECK(summary(read_game("1) 31: 8/5 6/5  42: 23/21 13/9\n")) == "5 1 0-0 g1m1");
}

TEST_CASE("SGF is read along its main line") {
    const Reading reading = read(fixture("gnubg.sgf"));
    CHECK(summary(reading) == "3 2 2-2");
    CHECK(reading.match.players.second == "Bob [2]");
    CHECK(moves_of(reading) == "64: 24/18 13/9, 61: 13/7* 8/7, 66: no move, doubles to 2, passes");
    CHECK(reading.match.games[0].moves[1].comments ==
          std::vector<Comment>{{Side::first, "Got you."}, {{}, "A strong point."}});
    CHECK(moves_of(reading, 1) == "31: 8/5 6/5, 42:, resigns a gammon, agrees");
    CHECK(reading.match.games[1].start.crawford == Crawford::during);

    CHECK(summary(read(replace_all(fixture("gnubg.sgf"), "31qtst", "31qusu"))) == "3 2 2-2 g2m1");
    CHECK_CONTAINS(reasons(read(fixture("gnubg.sgf").substr(0, 150))), "ends in the middle");
}

TEST_CASE("encodings, line ends and blanks make no difference") {
    const std::string text = fixture(GENERATE("jellyfish.mat", "gnubg.sgf"));
    const Match match = read(text).match;
    std::string wide = "\xFE\xFF";
    for (const char c : text) wide += {'\0', c};
    for (const std::string& bytes : {wide, wide.substr(2), replace_all(text, "\n", "\r\n"),
                                     replace_all(text, "\n", "\r"), "My best match\n\n" + text}) {
        CHECK(read(bytes).match == match);
    }
    const std::string plain = fixture("dailygammon-nackgammon.mat");
    std::string squeezed;
    for (const std::string_view line : split_lines(plain)) {
        const auto words = split_words(line);
        squeezed += join({words.begin(), words.end()}, " ") + '\n';
    }
    for (const std::string& bytes :
         {squeezed, replace_all(plain, "        ", "\t"), replace_all(plain, " ", "\u00A0")}) {
        CHECK(read(bytes).match == read(plain).match);
    }
}

TEST_CASE("what breaks the rules is named, and followed as played") {
    const auto [lines, reason] = GENERATE(table<std::string, std::string>({
        {"1) 31: 8/4 6/5", "illegal play by Ann (31: 8/4 6/5)"},
        {"1) 31: 8/5", "illegal play by Ann (31: 8/5)"},
        {"1) 31: 13/12 13/10", "illegal play by Ann"},
        {"1) 31:      42: 8/4 6/4", "the roll can be played"},
        {"1) 31: 8/5 6/5\nSomebody wins 2 points", "may be the result"},
        {"1) Doubles  Drops\nBob wins 1 point", "gives the game to Bob"},
        {"1) 31: what", "\"what\" is not a play"},
        {"1) 71: 13/6 6/5", "dice that are not from 1 to 6"},
        {"1) 31: 8/5 6/5    Takes", "there is no double to answer"},
        {"1) 31: 8/5 6/5    Doubles => 4", "a double is to 2, not 4"},
        {"1) 31: 8/5 6/5    Doubles => 2\n2) Beavers => 4", "a beaver is not allowed in a match"},
        {"1) 31: 8/5 6/5    Doubles => 2\n2) 21: 13/11 6/5", "a turn of Bob is missing"},
        {"1) Doubles  Takes\n2) 31: 8/5 6/5  42: 8/4 6/4\n3) Doubles", "without owning the cube"},
        {"1) Doubles  Drops\n   Wins 2 points", "gives Ann 2 points, but the game was worth 1"},
        {"1) Doubles  Drops  Wins 1 point", "gives the game to Bob, but Ann won it"},
        {"1) Doubles  Takes\n   Wins 3 points", "cannot be won with the cube at 2"},
        {"  Wins 4 points\nGame 2\nAnn : 4   Bob : 0\n1) 31: 8/5 6/5  Doubles", "Crawford game"},
        {"  Wins 6 points\nGame 2\nAnn : 6   Bob : 0\n", "played after the match was won"},
        {"1) 31: 8/5 6/5\nGame 2\nAnn : 0   Bob : 0\n", "has no result"},
        {"  Wins 1 point\n5 point match\nGame 1\n", "a second match follows"},
    }));
    CHECK_CONTAINS(reasons(read_game(lines)), reason);
}

TEST_CASE("an illegal play moves the checkers as written") {
    const Reading reading = read_game("1) 31: 8/4 6/5  42: 8/4 6/4\n2) 21: 4/2 5/4\n");
    CHECK(summary(reading) == "5 1 0-0 g1m1");
    CHECK(reading.match.games[0].moves[0].illegal == "8/4 6/5");
    CHECK(reading.match.games[0].moves[2].board_after.mine.on(2) == 1);
}

TEST_CASE("a starred merged hop hits on its way") {
    const Reading reading = read_game("1) 64: 24/18 13/9  61: 13/6*\n");
    CHECK(summary(reading) == "5 1 0-0");
    CHECK_CONTAINS(moves_of(reading), "13/7*/6");
}

TEST_CASE("a beaver can be raccooned or passed") {
    const std::string beaver = "1) 31: 8/5 6/5  Doubles => 2\n2) Beavers => 4  ";
    const Reading raccoon = read_game(beaver + "Raccoons => 8\n3) Takes  42: 8/4 6/4\n", "0");
    CHECK(summary(raccoon) == "0 1 0-0");
    CHECK(raccoon.match.games[0].moves.back().before.cube == Cube{8, Side::first});
    CHECK(summary(read_game(beaver + "Drops\n  Wins 2 points", "0")) == "0 1 2-0");
}

TEST_CASE("columns that swap between games follow their players") {
    CHECK(summary(read_game("  Wins 1 point\nGame 2\nBob : 0   Ann : 1\n  Wins 2 points\n")) ==
          "5 2 1-2");
}

TEST_CASE("a file's text cannot drive the terminal") {
    const Reading reading =
        read("1 point match\nGame 1\nA\x1b[2J : 0   B\u202E : 0\n1) 31: \x1b[2J\n; \x07hi\n");
    CHECK(reading.match.players == BySide<std::string>{"A[2J", "B"});
    CHECK(reading.match.games[0].moves[0].illegal == "[2J");
    CHECK(reading.match.games[0].moves[0].comments.at(0).text == "hi");
    CHECK_FALSE(contains(reasons(reading), "\x1b"));
}

TEST_CASE("another kind of file is named") {
    const auto [bytes, name] = GENERATE(table<std::string, std::string>({
        {"RGMH\1", "eXtreme Gammon file is cut short"},
        {"%PDF-1.4", "a PDF document"},
        {"PK\3\4", "a ZIP archive"},
        {std::string(64, '\0'), "a binary file"},
        {"(;GM[1]FF[4];B[dd])", "an SGF record of Go"},
        {"(;GM[6]RU[Hypergammon3])", "a Hypergammon match"},
        {"<!DOCTYPE html><p>Game 1", "a web page"},
        {"7 point match\n", "no games in it"},
        {"1000 point match\n", "from 0 to 999"},
        {"Dear Ann,\nGame 1\nwas fun.\n", "no backgammon game"},
        {" \n", "empty"},
    }));
    CHECK_CONTAINS(test::refusal(read_match(bytes)), name);
}

TEST_CASE("a file past a limit is refused") {
    CHECK_CONTAINS(test::refusal(read_match(std::string(kLargestMatchFile + 1, ' '))), "32 MB");
    std::string games;
    for (std::size_t game = 0; game <= kMostGamesRead; ++game) games += "Game 1\n";
    CHECK_CONTAINS(test::refusal(read_match(games)), "limit of 10000 games");
    std::string moves = "(;GM[6]";
    for (std::size_t move = 0; move <= kMostMovesRead; ++move) moves += ";W[take]";
    CHECK_CONTAINS(test::refusal(read_match(moves)), "limit of 250000 moves");
    CHECK_CONTAINS(test::refusal(read_match_file("/no/such.mat")), "/no/such.mat: No such file");
}

TEST_CASE("the public files read as their index says") {
    for_each_public_file("matches", [](const Reading& reading, const auto& fields) {
        const auto is_extra = [](const Game& game) {
            return match_winner(game.start.rules, game.start.score).has_value();
        };
        // The index leaves out games played after the match was won.
        const auto games = parse_int(fields[2], 0, 99).value() +
                           std::ranges::count_if(reading.match.games, is_extra);
        const std::string found = summary(reading) + ' ';
        CHECK(found.starts_with(fmt::format("{} {} {} ", fields[1], games, fields[3])));
        for (const std::string_view oddity : split(fields[4], ';')) {
            if (!contains(lower(oddity), ":illegal")) continue;
            CHECK(contains(found, std::string{trim(oddity.substr(0, oddity.find(':')))} + ' '));
        }
        if (fields[4].size() <= 1) CHECK(reading.problems.empty());
    });
}

}  // namespace
}  // namespace ldb::record

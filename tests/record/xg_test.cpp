#include "record/readings.h"
#include "record/xg_writer.h"
#include "rules/ids.h"

namespace ldb::record {
namespace {

using rules::Side;
using test::kXgRecord;
using test::put_number;
using test::xg_contents;
using test::xg_file;

Match typed_game(std::string_view lines, std::string_view length = "5") {
    return read(fmt::format("{} point match\nGame 1\nAnn : 0   Bob : 0\n{}", length, lines)).match;
}

// Without what the format has no place for.
Match bare(Match match) {
    for (Game& game : match.games) {
        for (Move& move : game.moves) {
            move.comments.clear();
            move.number = 0;
        }
    }
    return match;
}

// Of the record that the second player's first play has, in a game that the first began.
constexpr std::size_t kSecondPlay = 5 * kXgRecord;

TEST_CASE("an .xg file reads as the same match does from text") {
    const Reading text =
        read(fixture(GENERATE("gnubg.mat", "gnubg.sgf", "extreme-gammon.xg",
                              "dailygammon-nackgammon.mat", "galaxy.txt", "studio.txt")));
    const Reading binary = read(xg_file(xg_contents(text.match)));
    CHECK(summary(binary) == summary(text));
    CHECK(moves_of(binary) == moves_of(text));
    CHECK(bare(binary.match).games == bare(text.match).games);
    CHECK(binary.match.players == text.match.players);
    CHECK_FALSE(binary.saved);
}

TEST_CASE(
    "an .xg file keeps names in any script, its date, beavers, a raccoon and automatic doubles") {
    Match match = typed_game(
        "1) 31: 8/5 6/5  Doubles => 2\n2) Beavers => 4  Raccoons => 8\n3) Takes  42: 8/4 6/4\n",
        "0");
    match.players = {"Иван\x1b[2J", "望月"};
    match.date = "2025-11-08";
    const Match again = read(xg_file(xg_contents(match))).match;
    CHECK(again.players == rules::BySide<std::string>{"Иван[2J", "望月"});
    CHECK(again.date == "2025-11-08");
    CHECK(again.rules == rules::Rules{.beavers = true});
    CHECK(again.games[0].moves.back().before.cube == rules::Cube{8, Side::first});

    match = typed_game("1) 31: 8/5 6/5  42: 8/4 6/4\n", "0");
    match.games[0].start.cube.value = 4;
    CHECK(read(xg_file(xg_contents(match))).match.games[0].start.cube == rules::Cube{4});
}

TEST_CASE("a file from before Unicode has its names in the old fields") {
    XgContents contents = xg_contents(typed_game("1) 31: 8/5 6/5  42: 8/4 6/4\n"));
    put_number(contents.records, 552, 23);
    contents.records.replace(9, 5, "\4Jos\xE9");
    CHECK(read(xg_file(contents)).match.players.first == "José");
}

TEST_CASE("a comment is kept as plain text, and is never repeated") {
    Match match = typed_game("1) 31: 8/5 6/5  42: 8/4 6/4\n");
    match.games[0].moves[0].comments = {
        {std::nullopt,
         "{\\rtf1\\ansi{\\fonttbl{\\f0 Arial;}}\1\2\\b Caf\\'e9\\b0\\par\1\2<b>\x1b too\\par}"}};
    XgContents contents = xg_contents(match);
    put_number(contents.records, kSecondPlay + 2524, GENERATE(0, 7, -5));
    const Game game = read(xg_file(contents)).match.games[0];
    CHECK(game.moves[0].comments == std::vector<Comment>{{std::nullopt, "Café\n<b> too"}});
    CHECK(game.moves[1].comments.empty());
}

TEST_CASE("a hop over two dice hits nothing on its way") {
    // With a 1 the only other way is blocked.
    const int die = GENERATE(3, 1);
    XgContents contents =
        xg_contents(typed_game(fmt::format("1) 64: 24/18 13/9  6{}: 13/7* 7/{}\n", die, 7 - die)));
    put_number(contents.records, kSecondPlay + 72, 6 - die);
    put_number(contents.records, kSecondPlay + 76, -1);
    const Reading reading = read(xg_file(contents));
    CHECK(reading.problems.empty() == (die == 3));
    CHECK(reading.match.games[0].moves[1].board_after.theirs.on(rules::kBar) == 0);
}

TEST_CASE("plays in an .xg file are checked, whether or not it marks them") {
    XgContents contents = xg_contents(typed_game("1) 31: 8/5 6/5  42: 8/4 6/4\n"));
    put_number(contents.records, kSecondPlay + 72, GENERATE(2, 70'000));
    CHECK(summary(read(xg_file(contents))) == "5 1 0-0 g1m1");
    const Reading marked = read(xg_file(xg_contents(typed_game("1) 31: 8/5 6/5  42: 8/3 6/4\n"))));
    CHECK_CONTAINS(reasons(marked), "(42: 8/4 6/3): the file marks it as illegal");
}

TEST_CASE("a result goes by the scores, and a board that was edited is taken as it stands") {
    XgContents contents = xg_contents(typed_game("1) 31: 8/5 6/5  42: 8/4 6/4\n  Wins 2 points\n"));
    put_number(contents.records, 6 * kXgRecord + 28, 2008);
    contents.records[4 * kXgRecord + 296] = 1;
    contents.records[4 * kXgRecord + 36 + 24] = 0;
    const Reading reading = read(xg_file(contents));
    CHECK(summary(reading) == "5 1 2-0");
    CHECK(reading.match.games[0].moves[1].before.board.theirs.on(rules::kOff) == 2);
}

TEST_CASE("an .xgp file gives its position, for either player and with or without dice") {
    const rules::Position position =
        *rules::parse_position(GENERATE("XGID=aA-B--D-C---cE---c-e--b-a-:1:1:1:52:2:4:0:7:10",
                                        "XGID=aA-B--D-C---cE---c-e--b-a-:2:-1:-1:00:0:0:3:0:10",
                                        "XGID=-b----E-C---eE---c-e----B-:0:0:-1:66:4:2:1:5:10",
                                        "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:2:4:0:5:10"));
    const SavedPosition saved = read(xg_file(xg_contents(position, "Hard."))).saved.value();
    CHECK(saved.position == position);
    CHECK(saved.comment == "Hard.");
}

TEST_CASE("an .xg file that is cut, damaged or too large is refused with the cause") {
    XgContents contents = xg_contents(typed_game("1) 31: 8/5 6/5  42: 8/4 6/4\n"));
    const std::string file = xg_file(contents);
    const auto refusal_of = [](const std::string& bytes) {
        return test::refusal(read_match(bytes));
    };
    for (const std::size_t kept : {std::size_t{4}, std::size_t{8300}, file.size() - 1})
        CHECK_CONTAINS(refusal_of(file.substr(0, kept)), "cut short");
    std::string flipped = file;
    flipped[8300] ^= 1;
    CHECK_CONTAINS(refusal_of(flipped), "checksum is wrong");
    CHECK_CONTAINS(refusal_of(xg_file({contents.records.substr(0, kXgRecord)})), "no game in it");
    CHECK_CONTAINS(refusal_of(xg_file({contents.records + 'x'})), "no match or position");
    CHECK_CONTAINS(
        refusal_of(xg_file({contents.records, std::string(kLargestXgComments + 1, ' ')})),
        "comments unpack to more than the limit of 32 MB");
    put_number(contents.records, 96, 2);
    CHECK_CONTAINS(refusal_of(xg_file(contents)), "Hypergammon");
    put_number(contents.records, 92, 1000);
    CHECK_CONTAINS(refusal_of(xg_file(contents)), "from 0 to 999");
}

// The end-to-end tests and the fuzzer start from these. LDB_RENEW_XG=1 writes them.
TEST_CASE("the .xg fixtures are what the writer makes") {
    const Match match =
        read(test::contents_of(test::source_path("tests/data/xg/careless.mat"))).match;
    const XgContents position =
        xg_contents(*rules::parse_position("XGID=bBBBBBB-A--B-----bbcbbb---:0:0:1:00:0:0:0:7:10"),
                    "{\\rtf1 Play on.}");
    for (const auto& [path, contents] : {std::pair{"tests/data/xg/careless.xg", xg_contents(match)},
                                         {"tests/data/xg/too-good.xgp", position}}) {
        if (std::getenv("LDB_RENEW_XG") != nullptr)
            REQUIRE(replace_file(test::source_path(path), xg_file(contents), Access::ordinary));
        const XgContents stored = *unpack_xg(test::contents_of(test::source_path(path)));
        CHECK((stored.records == contents.records && stored.comments == contents.comments));
    }
}

TEST_CASE("the public .xg files read as their index says, with no problem") {
    for_each_public_file("xg", [](const Reading& reading, const auto& fields) {
        CHECK(summary(reading) == fmt::format("{} {} {}", fields[1], fields[2], fields[3]));
    });
}

}  // namespace
}  // namespace ldb::record

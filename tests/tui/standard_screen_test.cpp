#include <cmath>
#include <set>

#include "base/files.h"
#include "tui/screen_checks.h"
#include "tui/screens/board_editor.h"
#include "tui/screens/replay_screen.h"
#include "tui/table/text_screens.h"
#include "tui/terminal/palette.h"

namespace ldb::tui {
namespace {

constexpr Looks kRichLooks{.color = true, .unicode = true};

TableView talkative_view(std::vector<Verb> verbs, std::optional<rules::Dice> dice) {
    TableView view = view_to(std::move(verbs), dice);
    view.conversation = {{Side::first, "Shall we?"}, {Side::second, view.received}};
    return view;
}

// As the Web Content Accessibility Guidelines reckon it, for one of xterm's colours from 16 up.
double luminance(int color) {
    const auto linear = [](int value) {
        const double part = value / 255.0;
        return part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
    };
    if (color >= 232) return linear(8 + 10 * (color - 232));
    const auto level = [&](int step) { return linear(step == 0 ? 0 : 55 + 40 * step); };
    return 0.2126 * level((color - 16) / 36) + 0.7152 * level((color - 16) / 6 % 6) +
           0.0722 * level((color - 16) % 6);
}

double contrast(int one, int another) {
    const double ratio = (luminance(one) + 0.05) / (luminance(another) + 0.05);
    return std::max(ratio, 1 / ratio);
}

TEST_CASE("the standard screen fits 80 by 24 in plain ASCII") {
    GameScreen screen = screen_for(talkative_view({Verb::move, Verb::resign}, roll(5, 2)), {});
    type(screen, "13/8");
    if (std::getenv("LDB_RENEW_SCREENS") != nullptr) {
        REQUIRE(replace_file(test::source_path("tests/data/standard-screen.txt"),
                             drawn_as(screen, {}).text(), Access::ordinary));
    }
    check_golden(drawn_as(screen, {}), "standard-screen.txt");
}

TEST_CASE("my home is at the bottom, on the side that I choose, whichever way the terms say") {
    for (const Heading heading : {Heading::up, Heading::down}) {
        TableView view = view_to({Verb::roll}, std::nullopt);
        view.heading = heading;
        const GameScreen screen = screen_for(view, {});
        const auto bottom = [&](Home home) {
            return std::string{
                split_lines(drawn_as(screen, {.layout = {.home = home}}).text())[16]};
        };
        CHECK(bottom(Home::right).starts_with(" 12 11 10  9  8  7       6  5  4  3  2  1"));
        CHECK(bottom(Home::left).starts_with("      1  2  3  4  5  6       7  8  9 10 11 12"));
    }
}

TEST_CASE("at every size each point can be clicked, and nothing covers the players or the keys") {
    const GameScreen screen =
        screen_for(talkative_view({Verb::move, Verb::resign}, roll(5, 2)), {});
    for (const Looks looks : {Looks{}, Looks{.unicode = true}, Looks{.color = true}, kRichLooks}) {
        for (const auto& [rows, columns] :
             {Spot{24, 80}, {24, 160}, {50, 80}, {30, 108}, {42, 136}, {50, 160}, {60, 200}}) {
            INFO(columns << "x" << rows);
            const Canvas canvas = drawn_as(screen, looks, rows, columns);
            for (const char* part : {"160 pips", "6-1  13/7 8/7", "Enter Send", "q Quit",
                                     "You (at the start): Shall we?", "Type your move"}) {
                CHECK_CONTAINS(canvas.text(), part);
            }
            std::set<int> points;
            const Area board = board_area(canvas);
            for (int column = 0; column < board.columns; ++column) {
                for (const int row : {board.row + 3, board.bottom() - 3}) {
                    if (const Input click = canvas.click({row, column}); click.key == Key::point)
                        points.insert(click.index);
                }
            }
            CHECK(points.size() == 26);
        }
    }
}

TEST_CASE("a large terminal gets a larger board with round checkers, and the moves so far") {
    const Canvas canvas =
        drawn_as(screen_for(view_to({Verb::roll}, std::nullopt), {}), kRichLooks, 50, 160);
    CHECK(board_area(canvas).rows == 37);
    CHECK_CONTAINS(canvas.text(), "61: 13/7 8/7");
    // My lowest checker on the 6 point fills its middle cell, and not its corner.
    CHECK(canvas.at(36, 56).style.ground == Ink::red);
    CHECK(canvas.at(35, 53).style.ground != Ink::red);
}

TEST_CASE("all writing can be read on a dark and on a light background") {
    constexpr int kBlackColor = 16;
    constexpr int kWhiteColor = 231;
    GameScreen screen = screen_for(talkative_view({Verb::move, Verb::resign}, roll(5, 2)), {});
    for (const char* keys : {"→", "24/19\n", "c", "xwHello"}) {
        type(screen, keys);
        const Canvas canvas = drawn_as(screen, kRichLooks);
        double least = 21;
        for (int index = 0; index < canvas.rows() * canvas.columns(); ++index) {
            const Cell& cell = canvas.at(index / canvas.columns(), index % canvas.columns());
            if (cell.characters[0] > 'z' || !is_alphanumeric(static_cast<char>(cell.characters[0])))
                continue;
            const auto [text, ground] = kStandardEdition.colors_of(cell.style, 256);
            for (const int own : {kBlackColor, kWhiteColor}) {
                least = std::min(
                    least, contrast(text == kOwnColor ? kBlackColor + kWhiteColor - own : text,
                                    ground == kOwnColor ? own : ground));
            }
        }
        CHECK(least >= 4);
    }
    const auto color = [](Ink ink) {
        return kStandardEdition.colors_of({ink, Ink::felt}, 256).text;
    };
    CHECK(contrast(color(Ink::red), color(Ink::ivory)) > 2.5);
    CHECK(contrast(color(Ink::red), color(Ink::felt)) > 4.5);
}

TEST_CASE("on the standard screen no repeated or default key doubles, passes or concedes") {
    const std::vector<std::vector<Verb>> states{{Verb::roll, Verb::offer_double, Verb::resign},
                                                {Verb::take, Verb::pass},
                                                {Verb::move, Verb::resign},
                                                {Verb::accept, Verb::decline}};
    for (const std::vector<Verb>& verbs : states) {
        const TableView view =
            view_to(verbs, verbs.front() == Verb::move ? std::optional{roll(5, 2)} : std::nullopt);
        for (char key = ' '; key <= '~'; ++key) {
            for (const std::string& keys :
                 {std::string(5, key), key + std::string{"\n\n\n"}, key + std::string{"   "}}) {
                GameScreen screen = screen_for(view, {});
                std::set<Verb> made;
                for (const char each : keys) {
                    const auto request = type(screen, {&each, 1});
                    if (request && request->kind == Request::Kind::command)
                        made.insert(request->command.verb);
                }
                INFO(keys);
                CHECK(made.count(Verb::offer_double) + made.count(Verb::pass) +
                          made.count(Verb::resign) + made.count(Verb::decline) ==
                      0);
            }
        }
    }
}

TEST_CASE("a play that is typed before the roll does not give up the chance to double") {
    GameScreen screen = screen_for(view_to({Verb::roll, Verb::offer_double}, std::nullopt), {});
    for (const char key : std::string_view{"bar/22* 8/5(2) 24/18 13/11"})
        CHECK_FALSE(type(screen, {&key, 1}));
    CHECK(type(screen, "r")->command.verb == Verb::roll);
}

TEST_CASE("a double is taken or passed in those words") {
    GameScreen screen = screen_for(view_to({Verb::take, Verb::pass}, std::nullopt), {});
    CHECK_CONTAINS(drawn_as(screen, {}).text(),
                   "Take to play on for 2 points, or Pass and lose 1.");
    CHECK(type(screen, "t")->command.verb == Verb::take);
    CHECK(type(screen, "py")->command.verb == Verb::pass);
}

TEST_CASE("a comment waits for my move, or is a message when it is not my turn") {
    GameScreen screen = screen_for(view_to({Verb::roll}, std::nullopt), {});
    CHECK_FALSE(type(screen, "wNice roll\n"));
    CHECK(type(screen, " ")->text.empty());
    screen.show(view_to({Verb::move}, roll(5, 2)));
    CHECK_CONTAINS(drawn_as(screen, {}).text(), "With your move: Nice roll");
    CHECK(type(screen, "13/6\n")->text == "Nice roll");
    screen.show(view_to({Verb::resend}, std::nullopt));
    const auto chat = type(screen, "wStill there?\n");
    CHECK((chat->kind == Request::Kind::chat && chat->text == "Still there?"));
}

TEST_CASE("a message is listed once") {
    const TableView view = talkative_view({Verb::roll}, std::nullopt);
    for (const Layout layout : {Layout{}, kOriginal}) {
        const std::string text =
            table_details(view, {"Zoë Lee says: " + view.received, "The disk is full"}, layout)
                .text;
        CHECK_CONTAINS(text, "Good luck");
        CHECK(text.find("Good luck") == text.rfind("Good luck"));
        CHECK_CONTAINS(text, "The disk is full");
    }
}

TEST_CASE("the reader stops before a blunder, hides it until asked, and can keep to one player") {
    record::Game game;
    game.add(their_opening());
    game.add(their_opening());
    game.moves[1].side = game.moves[1].before.turn = Side::first;
    Replay replay{.match = {.players = {"Ann", "Bob"}, .games = {game}}};
    for (const int move : {0, 1})
        replay.opinions[{0, move}] = {Opinion::Grade::blunder, "Best: 24/17."};
    ReplayScreen screen{replay};
    type(screen, "b");
    const std::string question = drawn_as(screen, {}).text();
    CHECK_CONTAINS(question, "Bob has 6-1 to play");
    CHECK_FALSE(contains_any(question, {"13/7", "24/17"}));
    CHECK(screen.position() == game.moves[0].before);
    type(screen, "→");
    CHECK(screen.place() == Place{0, 0});
    CHECK_CONTAINS(drawn_as(screen, {}).text(), "Best: 24/17.");
    type(screen, "obb");
    CHECK(screen.place() == Place{0, 1});
}

TEST_CASE("the board editor sets the dice, the cube and the score") {
    BoardEditor editor{{}, {'r', 'w'}, {}};
    type(editor, "52ds6-2 7\n");
    const rules::Position& position = editor.position();
    CHECK(position.dice == roll(5, 2));
    CHECK(position.cube == rules::Cube{2, Side::first});
    CHECK((position.score == rules::Score{6, 2} && position.rules.match_length == 7));
    CHECK(position.crawford == rules::Crawford::after);
    for (const char* after : {"", " post"}) {
        BoardEditor fresh{{}, {'r', 'w'}, {}};
        type(fresh, std::string{"s6-2 to 7"} + after + '\n');
        CHECK(fresh.position().crawford ==
              (*after == 0 ? rules::Crawford::during : rules::Crawford::after));
    }
    type(editor, "0s7-2 7\n");
    CHECK_FALSE(position.dice);
    CHECK_CONTAINS(drawn_as(editor, {}).text(), "less than the match length");
}

TEST_CASE("the ending of the last game is said first, however much has happened since") {
    TableView view = talkative_view({Verb::roll}, std::nullopt);
    view.ending = "Zoë Lee won a gammon and 4 points.";
    view.events = {"Zoë Lee rolled 6-6 and bore off 4 checkers.", view.ending,
                   "Zoë Lee won the opening roll.",
                   "Zoë Lee rolled 6-1 and hit a blot, and then a great deal more was said.",
                   "Zoë Lee rolled 6-1."};
    for (const Layout layout : {Layout{}, kOriginal}) {
        const std::string text =
            drawn_as(screen_for(view, {.layout = layout}), {.layout = layout}).text();
        CHECK_CONTAINS(text, "Game over: Zoe Lee won a gammon and 4 points.");
        CHECK_FALSE(contains(text, "bore off"));
    }
}

TEST_CASE("the screen counts the tables that wait, offers the next, and says when none is left") {
    TableView view = view_to({}, std::nullopt);
    view.is_open = false;
    view.status = "you won 7-3";
    view.open_tables = 13;
    view.waiting_tables = view.tables_ahead = 3;
    const auto text = [&] { return drawn_as(screen_for(view, {}), {}).text(); };
    for (const char* part :
         {"3 of 13 waiting", "n Next game", "You won 7-3. Press n: 3 tables wait for you."})
        CHECK_CONTAINS(text(), part);
    view.waiting_tables = view.tables_ahead = 0;
    CHECK_CONTAINS(text(), "You won 7-3. No other table waits for you.");
}

TEST_CASE("a remark says when it was made") {
    TableView view = view_to({Verb::roll}, std::nullopt);
    view.match.games.push_back(view.match.games.front());
    view.conversation = {{Side::second, "Have a good match", 1, 1, "2027-01-05"},
                         {Side::first, "Ouch", 2, 7}};
    const std::string text = drawn_as(screen_for(view, {}), {}).text();
    CHECK_CONTAINS(text, "Zoe Lee (game 1): Have a good match");
    CHECK_CONTAINS(text, "You (move 7): Ouch");
    CHECK_CONTAINS(table_details(view, {}, {}).text, "(game 1, move 1, 2027-01-05): Have");
}

}  // namespace
}  // namespace ldb::tui

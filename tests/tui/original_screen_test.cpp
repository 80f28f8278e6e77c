// The screen of 1993, which must stay as it was released.

#include "rules/notation.h"
#include "tui/screen_checks.h"
#include "tui/screens/replay_screen.h"

namespace ldb::tui {
namespace {

template <class Screen>
Canvas drawn(const Screen& screen) {
    return drawn_as(screen, {.layout = kOriginal});
}

GameScreen original_screen(TableView view, Habits habits = {}) {
    habits.layout = kOriginal;
    return screen_for(std::move(view), habits);
}

// What the keys and then Send would mail, in standard notation.
std::string played(std::string_view board, rules::Dice dice, const std::string& keys) {
    TableView view = view_to({Verb::move}, dice);
    if (!board.empty()) view.position.board = test::board_from(board);
    GameScreen screen = original_screen(view);
    const auto request = type(screen, keys + "s\n");
    if (!request) return "nothing";
    return notation(view.position.board,
                    *resolve_hops(view.position.board, dice, request->command.hops));
}

TEST_CASE("the playing screen fits 80 by 24 in plain ASCII") {
    GameScreen screen = original_screen(view_to({Verb::move, Verb::resign}, roll(5, 2)));
    type(screen, "512");
    check_golden(drawn(screen), "screen.txt");
}

TEST_CASE("a die and a point play a step, with a second digit only where one could follow") {
    CHECK(played("", roll(5, 2), "512212") == "13/11 13/8");
    CHECK(played("", roll(4, 3), "41\n31 ") == "24/21 24/20");
    CHECK(played("", roll(4, 3), "4131") == "24/21 24/20");
    CHECK(played("20 18 | 1x2", roll(2, 1), "2517") == "20/17");
    CHECK(played("bar 13 | 1x2", roll(3, 1), "3112") == "bar/22 13/12");
    CHECK(played("5 2 1 | 1x2", roll(6, 2), "oo") == "5/off 2/off");
    CHECK(played("", roll(5, 2), "512u517r512217") == "13/6");
    CHECK(played("", roll(5, 2), "512") == "nothing");
}

TEST_CASE("arrows and Enter choose a checker and its target") {
    CHECK(played("13x2 | 1x2", roll(5, 2), "→\n\n→\n\n") == "13/6");
}

TEST_CASE("a click picks a checker up and another puts it down") {
    GameScreen screen = original_screen(view_to({Verb::move}, roll(5, 2)));
    for (const Spot spot : {Spot{13, 49}, Spot{5, 37}}) screen.handle(drawn(screen).click(spot));
    CHECK_CONTAINS(drawn(screen).text(), "Roll 5  Move 12-17");
}

TEST_CASE("a refusal uses the numbers that the board shows") {
    GameScreen screen = original_screen(view_to({Verb::move}, roll(5, 2)));
    type(screen, "501");
    CHECK_CONTAINS(drawn(screen).text(), "Point 6 is blocked");
    type(screen, ":");
    CHECK_CONTAINS(drawn(screen).text(), "-->    24 23 22");
}

TEST_CASE("no repeated or default key doubles, passes or concedes") {
    for (const std::vector<Verb>& verbs :
         {std::vector{Verb::roll, Verb::offer_double, Verb::resign}, {Verb::take, Verb::pass}}) {
        for (const char* keys : {"dddddd", "d\n\n\n", "cccccc", "c\n\n\n", "c111", "\n\n  "}) {
            GameScreen screen = original_screen(view_to(verbs, std::nullopt));
            for (const char key : std::string_view{keys}) CHECK_FALSE(type(screen, {&key, 1}));
        }
    }
    GameScreen screen = original_screen(view_to({Verb::roll, Verb::offer_double}, std::nullopt));
    CHECK_FALSE(type(screen, "dyoops\x1b"));
    const auto request = type(screen, "dyTake?\n");
    CHECK(request->command.verb == Verb::offer_double);
    CHECK(request->text == "Take?");
}

TEST_CASE("a move that arrives in mid-sentence does not turn the rest into commands") {
    GameScreen screen = original_screen(view_to({Verb::resend}, std::nullopt));
    type(screen, ":say is somebo");
    screen.show(view_to({Verb::roll, Verb::offer_double}, std::nullopt));
    const auto request = type(screen, "dy there\n");
    CHECK(request->kind == Request::Kind::chat);
    CHECK(request->text == "is somebody there");
}

TEST_CASE("the three boards highlight the checkers of the opponent's last move") {
    GameScreen screen =
        original_screen(view_to({Verb::roll}, std::nullopt), {.first_moment = Moment::before});
    const auto is_lit = [&](int row, int column) {
        return drawn(screen).at(row, column).style.reverse;
    };
    CHECK_CONTAINS(drawn(screen).text(), " Bef ");
    CHECK(is_lit(8, 49));
    type(screen, "b");
    CHECK_CONTAINS(drawn(screen).text(), " Aft ");
    CHECK((is_lit(13, 34) && is_lit(14, 34) && !is_lit(8, 49)));
    type(screen, "b");
    CHECK_CONTAINS(drawn(screen).text(), " Cur ");
}

TEST_CASE(
    "automove puts a forced play down, BAR turns to dashes in a race, and Crawford lights up") {
    TableView view = view_to({Verb::move}, roll(6, 5));
    view.position.board = test::board_from("5 4 | 1x2");
    view.position.crawford = rules::Crawford::during;
    const Canvas canvas = drawn(original_screen(view, {.automove = true}));
    CHECK_CONTAINS(canvas.text(), "Roll 6  Move 20-OFF");
    CHECK_FALSE(contains(canvas.text(), "BAR"));
    CHECK(canvas.at(1, 8).characters[0] == 'C');
    CHECK(canvas.at(1, 8).style.reverse);
}

TEST_CASE("the reader steps, marks, jumps and keeps private notes out of sight") {
    record::Game game;
    game.add(their_opening());
    game.add(their_opening());
    game.moves[1].comments = {{Side::second, "Again"}};
    ReplayScreen screen{{.match = {.players = {"Ann", "Bob"}, .games = {game, game}}}};
    type(screen, "→→ ");
    CHECK_CONTAINS(drawn(screen).text(), "Bob: Again");
    type(screen, "→→j");
    CHECK(screen.place() == Place{0, 1});
    CHECK(type(screen, "psecret\n") == ReplayRequest::keep_notes);
    type(screen, "nopen\n");
    CHECK_CONTAINS(drawn(screen).text(), "Note: open");
    CHECK_FALSE(contains(drawn(screen).text(), "secret"));
    type(screen, "g2\nm2\n←←←");
    CHECK(screen.place() == Place{0, 1});
    screen.handle({Key::home});
    CHECK(screen.place() == Place{});
    CHECK(screen.replay().marks.empty());
}

}  // namespace
}  // namespace ldb::tui

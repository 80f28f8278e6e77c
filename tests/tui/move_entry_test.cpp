// Entering a play on the standard screen.

#include <random>

#include "engine/player/exhibition.h"
#include "rules/notation.h"
#include "tui/screen_checks.h"

namespace ldb::tui {
namespace {

GameScreen screen_at(const rules::Board& board, rules::Dice dice) {
    TableView view = view_to({Verb::move}, dice);
    view.position.board = board;
    return screen_for(view, {});
}

// The play that the keys and then Enter send, if they send one.
std::optional<rules::Play> sent_by(const rules::Board& board, rules::Dice dice,
                                   const std::string& keys) {
    GameScreen screen = screen_at(board, dice);
    const auto request = type(screen, keys + '\n');
    if (!request) return std::nullopt;
    return *resolve_hops(board, dice, request->command.hops);
}

bool leads_to(const rules::Board& board, rules::Dice dice, const std::string& keys,
              const rules::Board& wanted) {
    const auto play = sent_by(board, dice, keys);
    return play && after(board, *play) == wanted;
}

std::string entered(std::string_view text, rules::Dice dice, const std::string& keys) {
    const rules::Board board = text.empty() ? rules::Board::opening() : test::board_from(text);
    const auto play = sent_by(board, dice, keys);
    return play ? notation(board, *play) : "nothing";
}

// The plainest way: for each step its checker's point, with s first if the low die goes first, and
// a space only where two numbers would run together. No point is made by its number.
std::string keys_by_checker(const record::Move& move) {
    for (const char* gap : {"", " "}) {
        std::string keys =
            !move.play.empty() && move.play.begin()->die() < move.before.dice->high() ? "s" : "";
        for (const rules::Step step : move.play) {
            keys += (step.from() == rules::kBar ? "b" : std::to_string(step.from())) +
                    (step.from() < 3 ? gap : "");
        }
        if (leads_to(move.before.board, *move.before.dice, keys, move.board_after)) return keys;
    }
    FAIL("no keys make " + notation(move.before.board, move.play));
    return {};
}

TEST_CASE("standard notation just works") {
    CHECK(entered("", roll(6, 2), "24/18 13/11") == "24/18 13/11");
    CHECK(entered("", roll(6, 2), "13-11,24-18") == "24/18 13/11");
    CHECK(entered("", roll(6, 2), "24 18 13 11") == "24/18 13/11");
    CHECK(entered("", roll(6, 2), "18/16 24/18") == "24/16");
    CHECK(entered("", roll(6, 5), "24/13") == "24/13");
    CHECK(entered("", roll(3, 3), "8/5(2) 6/3x2") == "8/5(2) 6/3(2)");
    CHECK(entered("bar 13 | 3", roll(3, 1), "bar/22* 13/12") == "bar/22* 13/12");
    CHECK(entered("5 2 1 | 1x2", roll(6, 2), "5/off 2/o") == "5/off 2/off");
}

TEST_CASE("a slip of the finger sends nothing, and can be taken back") {
    for (const char* keys :
         {"24/18", "24/19 13/11", "24/18 13/1", "24/18 13/11 8/2", "99", "13/15", "24/"}) {
        CHECK(entered("", roll(6, 2), keys) == "nothing");
    }
    CHECK(entered("", roll(4, 2), "13/99") == "nothing");
    CHECK(entered("6x2 5 4 | 1x2", roll(6, 5), "6off") == "nothing");
    CHECK(entered("", roll(6, 2), "24/19\b8 13/11") == "24/18 13/11");
    CHECK(entered("", roll(6, 2),
                  "13\x1b"
                  "2413") == "24/18 13/11");
    CHECK(entered("", roll(6, 2), "248u13") == "24/18 13/11");
    GameScreen screen = screen_at(rules::Board::opening(), roll(5, 2));
    type(screen, "24/19 13/11\n");
    CHECK_CONTAINS(drawn_as(screen, {}).text(), "Point 19 is blocked");
}

TEST_CASE("a checker plays the higher die, and s swaps the dice") {
    CHECK(entered("", roll(6, 2), "2413") == "24/18 13/11");
    CHECK(entered("", roll(6, 2), "24s13") == "24/22 13/7");
    CHECK(entered("", roll(5, 2), "2413") == "24/22 13/8");
    CHECK(entered("bar 13 | 1x2", roll(3, 2), "b13") == "bar/22 13/11");
    CHECK(entered("5 2 1 | 1x2", roll(6, 2), "oo") == "5/off 2/off");
    CHECK(entered("2x2 1x2 | 1x2", roll(2, 1), "21") == "2/off 1/off");
    CHECK(entered("13x2 | 1x2", roll(5, 2), "→\n→→\n") == "13/6");
}

TEST_CASE("an empty point is made when only one play makes it") {
    CHECK(entered("", roll(3, 1), "5") == "8/5 6/5");
    CHECK(entered("", roll(6, 1), "7") == "13/7 8/7");
    CHECK(entered("", roll(3, 3), "53") == "8/5(2) 6/3(2)");
    CHECK(entered("", roll(4, 4), "16") == "24/16(2)");
    CHECK(entered("", roll(6, 2), "17") == "nothing");
}

TEST_CASE("Enter puts a forced play on the board, and sends it only when pressed again") {
    CHECK(entered("5 4 | 1x2", roll(6, 5), "") == "nothing");
    CHECK(entered("5 4 | 1x2", roll(6, 5), "\n") == "5/off 4/off");
    CHECK(entered("", roll(6, 5), "\n\n") == "nothing");
}

TEST_CASE("clicks move checkers, make points and swap the dice") {
    GameScreen screen = screen_at(rules::Board::opening(), roll(3, 1));
    const auto click = [&](Spot spot) { return screen.handle(drawn_as(screen, {}).click(spot)); };
    click({9, 31});
    click({5, 40});
    CHECK_CONTAINS(drawn_as(screen, {}).text(), "3-1  24/23");
    type(screen, "u");
    click({13, 28});
    CHECK_CONTAINS(drawn_as(screen, {}).text(), "3-1  8/5 6/5");
}

TEST_CASE("over a whole match a turn takes at most six keys, and notation enters every play") {
    std::mt19937 random{14};
    rules::Position start{.rules = {.match_length = 7, .crawford = true}};
    std::size_t keys = 0;
    std::size_t turns = 0;
    while (!match_winner(start.rules, start.score)) {
        record::Game game{start};
        while (!game.outcome)
            engine::play_next_move(game, engine::Level::advanced,
                                   [&] { return test::random_roll(random); });
        for (const record::Move& move : game.moves) {
            // At most a key, a size and a y.
            if (move.action != record::Action::play) {
                keys += 3;
                continue;
            }
            ++turns;
            // With the key that rolls, when there is a cube to think of, and Enter.
            keys += (may_double(move.before) ? 1 : 0) + keys_by_checker(move).size() + 1;
            CHECK(leads_to(move.before.board, *move.before.dice,
                           notation(move.before.board, move.play), move.board_after));
        }
        start = next_game(start, game.outcome->winner, game.outcome->points);
    }
    INFO(keys << " keys in " << turns << " turns");
    CHECK(turns > 100);
    CHECK(keys <= 6 * turns);
}

}  // namespace
}  // namespace ldb::tui

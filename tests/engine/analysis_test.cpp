#include "engine/analysis/analysis.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <thread>

#include "engine/player/exhibition.h"
#include "positions.h"
#include "support/catch.h"

namespace ldb::engine {
namespace {

using record::Action;
using rules::Position;
using rules::Side;
using test::near;
using test::roll;

record::Move play_of(Position position, rules::Dice dice, const rules::Play& play) {
    position.dice = dice;
    return {.side = position.turn,
            .before = position,
            .board_after = rules::after(position.board, play),
            .cube_after = position.cube,
            .play = play};
}

// The first side wastes a 3-1; the second doubles far too early, and gets `answer`.
record::Match match_ending_in(Action answer) {
    record::Game game;
    game.add(play_of({}, roll(3, 1), rules::Play{}.then({6, 3}).then({3, 1})));
    Position position = record::position_after(game.moves.back());
    const auto add = [&](Side side, Action action) {
        game.add({side, action, position, position.board, position.cube});
    };
    add(Side::second, Action::offer_double);
    position.doubled = true;
    add(Side::first, answer);
    return {.games = {game}};
}

TEST_CASE("analysis names the better choice and charges the right player") {
    const auto analysis = analyze(match_ending_in(Action::pass), 1, {});
    REQUIRE(analysis);
    const auto& moves = analysis->games.at(0);
    REQUIRE((moves.at(0).checker && moves.at(1).cube && moves.at(2).cube));
    CHECK(moves[0].checker->best == "8/5 6/5");
    CHECK(moves[0].checker->made == "6/2");
    CHECK(moves[0].checker->loss > kBlunder);
    CHECK_FALSE(moves[0].cube);
    CHECK(moves[0].luck > 0.1);
    CHECK(moves[0].first_wins < 0.5);
    CHECK(moves[1].cube->best == "no double");
    CHECK(moves[2].cube->best == "take");
    CHECK(moves[2].first_wins == 0);
    CHECK(near(analysis->players.first.error_rate(),
               (moves[0].checker->loss + moves[2].cube->loss) / 2));
    CHECK(analysis->players.second.cube_loss == moves[1].cube->loss);
    CHECK(analysis->players.second.rating() == "beginner");
}

TEST_CASE("analysis judges a cube as a search from that very position does") {
    const auto agrees = [](const Position& start, const rules::Play& play) {
        record::Game game{.start = start};
        game.add(play_of(start, roll(2, 1), play));
        const Position position = record::position_after(game.moves.back());
        game.add({position.turn, Action::offer_double, position, position.board, position.cube});
        const CubeDecision cube = decide_cube(position, 1);
        const auto judged = analyze({.games = {game}}, 1, {}).value().games.at(0).at(1).cube;
        return !cube.should_double() && near(judged.value().loss, cube.no_double - cube.doubled());
    };
    CHECK(agrees(test::needing(4, 7), rules::Play{}.then({13, 2}).then({24, 1})));
    // The play leads in among the last checkers, which are solved exactly.
    CHECK(agrees(test::for_money("6 5 4 2 1 | 6x2 5x2"), rules::Play{}.then({2, 2}).then({1, 1})));
}

TEST_CASE("analysis bears with beavers, illegal plays and empty games") {
    record::Match match = match_ending_in(Action::beaver);
    match.games[0].moves[0] = play_of({}, roll(3, 1), rules::Play{}.then({13, 6}));
    match.games[0].moves[0].illegal = "13/7";
    match.games.emplace_back();
    const auto analysis = analyze(match, 0, {});
    REQUIRE(analysis);
    CHECK_FALSE(analysis->games[0][0].checker);
    CHECK(analysis->games[0][2].cube.value().made == "beaver");
    CHECK(analysis->games[0][2].cube.value().loss == 0);
    CHECK(analysis->games.at(1).empty());
    CHECK(analyze({}, 2, {}).value().players.first.rating() == "unrated");
}

TEST_CASE("analysis reports progress on the calling thread, and can be cancelled") {
    const record::Match match = match_ending_in(Action::take);
    const auto caller = std::this_thread::get_id();
    std::vector<int> left;
    CHECK(analyze(match, 0, [&](int done, int total) {
        left.push_back(total - done);
        return std::this_thread::get_id() == caller;
    }));
    CHECK(std::ranges::is_sorted(left, std::greater{}));
    CHECK(left.back() == 0);
    CHECK_FALSE(analyze(match, 0, [](int, int) { return false; }));
}

TEST_CASE("where beavers are allowed, a missed one is charged and the double is judged by it") {
    const auto judged = [](Action answer) {
        record::Match match = match_ending_in(answer);
        for (record::Move& move : match.games[0].moves) {
            move.before.rules.beavers = true;
            move.before.board = move.board_after = test::board_from("4 3 | 1");
        }
        return analyze(match, 0, {}).value();
    };
    const Analysis taken = judged(Action::take);
    CHECK(taken.games[0][2].cube.value().best == "beaver");
    CHECK(near(taken.games[0][2].cube.value().loss, 4.0 / 36));
    CHECK(near(taken.games[0][1].cube.value().loss, 6.0 / 36));
    CHECK(judged(Action::beaver).games[0][2].cube.value().loss == 0);
}

TEST_CASE("the cube's losses are parted by the kind of error") {
    const Analysis analysis = analyze(match_ending_in(Action::pass), 0, {}).value();
    const auto cost = [&](Side side, CubeError error) {
        return analysis.players[side].cube_costs.at(static_cast<std::size_t>(error));
    };
    CHECK(cost(Side::first, CubeError::wrong_pass).loss == analysis.players.first.cube_loss);
    CHECK(cost(Side::second, CubeError::wrong_double).errors == 1);
    CHECK(cost(Side::second, CubeError::missed_double).errors == 0);
}

TEST_CASE("PR counts a 1-point match half as much again, and has Janowski's grades") {
    const auto summary = [](double loss, int length) {
        PlayerSummary one;
        one.add({.checker = Judgement{loss}}, {.match_length = length});
        return one;
    };
    CHECK(near(summary(0.01, 7).pr(), 5));
    CHECK(near(summary(0.01, 1).pr(), 7.5));
    PlayerSummary both = summary(0.01, 7);
    both.add(summary(0.01, 1));
    CHECK(near(both.pr(), 6.25));
    for (const auto& [pr, grade] : {std::pair{3.9, "grandmaster"},
                                    {4.7, "master"},
                                    {9.9, "advanced"},
                                    {17.4, "intermediate"},
                                    {17.6, "beginner"}})
        CHECK(summary(pr / 500, 0).rating() == grade);
}

TEST_CASE("with luck taken off, a game between equals is nearly level whoever won it") {
    const int length = GENERATE(0, 1, 5);
    std::mt19937 random{3};
    record::Match match{.rules = {.match_length = length, .crawford = true}};
    record::Game& game = match.games.emplace_back(record::Game{{match.rules}});
    CHECK_FALSE(result_without_luck(match, analyze(match, 0, {}).value(), Side::first));
    while (!game.outcome)
        play_next_move(game, Level::expert, [&] { return test::random_roll(random); });
    const Analysis analysis = analyze(match, 0, {}).value();
    const double first = result_without_luck(match, analysis, Side::first).value();
    CHECK(near(first + result_without_luck(match, analysis, Side::second).value(),
               length == 0 ? 0 : 1));
    CHECK((length == 0 ? near(first, 0, 0.4) : near(first, 0.5, length == 1 ? 0.1 : 0.03)));
}

}  // namespace
}  // namespace ldb::engine

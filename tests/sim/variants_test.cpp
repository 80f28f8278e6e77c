// Greedy play, Nackgammon and beavers.
#include "app/play/actions.h"
#include "app/table/history.h"
#include "record/files/reader.h"
#include "render/text/match_writer.h"
#include "rules/ids.h"
#include "sim/friends.h"
#include "support/boards.h"

namespace ldb::sim {
namespace {

using rules::Verb;
using test::board_from;

void play_plainly_until(Friends& friends, const std::function<bool()>& is_reached) {
    while (friends.world.deliver_all(), !is_reached()) {
        Player& mover = friends.mover();
        REQUIRE(mover.say(friends.id, friends.world.plain_command(mover.turn(friends.id))));
    }
}

void check_files_keep(const record::Match& match) {
    for (const render::Format format : {render::Format::mat, render::Format::sgf}) {
        const auto reading = record::read_match(render::write_match(match, format).text);
        REQUIRE(reading);
        CHECK(reading->problems.empty());
        CHECK(is_nackgammon(reading->match) == is_nackgammon(match));
        rules::Outcome outcome = match.games.at(0).outcome.value();
        // Other programs know a race that was not played out only as resigned.
        if (outcome.ending == rules::Ending::foregone) outcome.ending = rules::Ending::resigned;
        CHECK(reading->match.games.at(0).outcome == outcome);
    }
}

TEST_CASE("greedy plays out a race by itself, says so, and ends with the game") {
    Friends friends{4};
    auto& [world, ann, bob, id] = friends;
    // Her cube is dead.
    id = ann.invite(bob, {.rules = {.match_length = 5}, .chain_length = 999, .score = {4, 0}});
    play_plainly_until(friends, [&] { return friends.ann.table(friends.id).log.size() > 3; });
    CHECK_CONTAINS(test::refusal(ann.say(id, "greedy")), "a hit is still possible");
    play_plainly_until(friends, [&] {
        return !friends.ann.table(friends.id).state().position.board.has_contact();
    });
    REQUIRE(ann.say(id, "greedy"));
    while (world.deliver_all(), ann.table(id).log.results().empty()) {
        REQUIRE_FALSE(ann.turn(id).is_mine);
        REQUIRE(bob.say(id, world.plain_command(bob.turn(id))));
    }
    CHECK_CONTAINS(bob.notices(), "greedy is on");
    CHECK_CONTAINS(bob.notices(), app::kGreedyRemark);
    CHECK(ann.table(id).row.greedy_game == 0);
}

TEST_CASE("greedy stops for a cube decision, plays once I have rolled, and can be turned off") {
    World world{1};
    Player& ann = world.add("ann");
    const std::string race = rules::gnu_id(
        {.board =
             rules::parse_position("XGID=-CCCCC--------------ccccc-:0:0:1:00:0:0:0:0:10")->board});
    const std::string id = *start_table(ann.client(), {.seat = app::kComputerSeat,
                                                       .terms = {.chain_length = 99, .start = race},
                                                       .level = engine::Level::expert});
    REQUIRE(ann.say(id, "greedy"));
    REQUIRE(ann.turn(id).allows(Verb::offer_double));
    const bool is_on = GENERATE(true, false);
    if (!is_on) REQUIRE(ann.say(id, "greedy off"));
    REQUIRE(ann.say(id, "roll"));
    CHECK(last_play(ann.table(id), rules::Side::first).has_value() == is_on);
}

TEST_CASE("a beaver keeps the cube and the roll, and a pass of it costs the doubled stake") {
    Friends friends;
    auto& [world, ann, bob, id] = friends;
    id = ann.invite(bob, {.rules = {.beavers = true},
                          .strict = GENERATE(false, true),
                          .chain_length = 999,
                          .nackgammon = true});
    play_plainly_until(friends,
                       [&] { return friends.ann.turn(friends.id).allows(Verb::offer_double); });
    const int roll = ann.table(id).state().roll;
    REQUIRE(ann.say(id, "double"));
    world.deliver_all();
    REQUIRE(bob.say(id, "beaver"));
    world.deliver_all();
    CHECK(ann.turn(id).verbs == std::vector{Verb::take, Verb::pass});
    const bool takes = GENERATE(true, false);
    REQUIRE(ann.say(id, takes ? "take" : "pass"));
    world.deliver_all();
    if (takes) {
        CHECK(ann.turn(id).position.cube == rules::Cube{4, rules::Side::second});
        CHECK(ann.table(id).state().roll == roll);
        play_plainly_until(friends,
                           [&] { return !friends.ann.table(friends.id).log.results().empty(); });
    }
    const record::Match match = match_of(bob.table(id));
    const rules::Outcome outcome = match.games.at(0).outcome.value();
    CHECK(outcome.points == (takes ? 4 * static_cast<int>(outcome.win) : 2));
    CHECK((takes || outcome.winner == rules::Side::second));
    CHECK(is_nackgammon(match));
    check_files_keep(match);
}

TEST_CASE("the computer beavers a bad double, and passes a beaver when it is lost") {
    World world{1};
    Player& ann = world.add("ann");
    const auto answer_to_double = [&](const rules::Position& start) {
        const std::string id = *start_table(ann.client(), {.seat = app::kComputerSeat,
                                                           .terms = {.rules = {.beavers = true},
                                                                     .chain_length = 9,
                                                                     .start = rules::gnu_id(start)},
                                                           .level = engine::Level::expert});
        REQUIRE(ann.say(id, "double"));
        return ann.table(id).state().phase;
    };
    const rules::Position behind{.board = board_from("1x3 | 1x2")};
    CHECK(answer_to_double(behind) == protocol::Phase::beavered);
    // Passing a beaver would get the doubler out of a likely gammon.
    CHECK(answer_to_double({.board = board_from("6x15 | 1x2")}) == protocol::Phase::play);
    CHECK_FALSE(engine::takes_beaver(rules::after_take(behind), engine::Level::expert));
    CHECK(engine::takes_beaver(rules::after_take({}), engine::Level::expert));
}

TEST_CASE("every game of a Nackgammon series starts so, and a win on time survives a file") {
    Friends friends;
    const std::string id =
        friends.begin({.permanent = true, .chain_length = 400, .nackgammon = true}, 250);
    friends.ann.restart();
    record::Match match = match_of(friends.ann.table(id));
    REQUIRE(match.games.size() > 3);
    for (const record::Game& game : match.games)
        CHECK(game.start.board == rules::Board::nackgammon());
    match.games.resize(1);
    match.games[0].moves.resize(1);
    match.games[0].outcome = {rules::Side::second, rules::Ending::timed_out, rules::Win::backgammon,
                              3};
    check_files_keep(match);
}

}  // namespace
}  // namespace ldb::sim

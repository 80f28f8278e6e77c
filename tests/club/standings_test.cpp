#include "club/standings.h"

#include <cmath>
#include <numeric>

#include "base/format.h"
#include "club/events.h"
#include "support/catch.h"

namespace ldb::club {
namespace {

using test::beat;
using test::event_of;

// "place:entrant", the best first.
std::string places_of(const Event& event) {
    std::vector<std::string> places;
    for (const Standing& one : standings(event)) {
        places.push_back(fmt::format("{}:{}", one.place, one.entrant));
    }
    return join(places, " ");
}

TEST_CASE("the game between two who are tied counts before points") {
    Event event = event_of(Format::round_robin, 4);
    beat(event, 2, 1, 6);
    beat(event, 1, 3);
    beat(event, 1, 4);
    beat(event, 2, 3, 6);
    beat(event, 4, 2);
    CHECK_FALSE(winner_of(event));
    beat(event, 3, 4, 6);
    CHECK(places_of(event) == "1:2 2:1 3:3 4:4");
    CHECK(winner_of(event) == 2);
    const Standing best = standings(event).front();
    CHECK(std::vector{best.won, best.lost, best.points_for, best.points_against} ==
          std::vector{2, 1, 14, 19});
}

TEST_CASE("three who beat each other are parted by points, and then for the title by seed") {
    const int conceded = GENERATE(0, 5);
    Event event = event_of(Format::round_robin, 3);
    beat(event, 1, 2, conceded);
    beat(event, 2, 3);
    beat(event, 3, 1);
    event.is_closed = GENERATE(false, true);
    CHECK(places_of(event) == (conceded == 0 ? "1:1 2:2 2:3" : "1:2 2:3 3:1"));
}

TEST_CASE("a knockout places players by how far they got") {
    Event event = event_of(Format::knockout, 6);
    beat(event, 5, 4);
    beat(event, 3, 6);
    beat(event, 5, 1);
    CHECK(places_of(event) == "1:5 2:2 2:3 4:1 5:4 5:6");
    beat(event, 2, 3);
    beat(event, 5, 2);
    CHECK(places_of(event) == "1:5 2:2 3:1 3:3 5:4 5:6");
}

TEST_CASE("a player who has withdrawn is last, and does not win") {
    for (const Format format : {Format::round_robin, Format::knockout, Format::ladder}) {
        Event event = event_of(format, 2);
        beat(event, 1, 2);
        event.entrants[0].has_withdrawn = true;
        event.is_closed = format == Format::ladder;
        CHECK(places_of(event) == "1:2 2:1");
        CHECK(winner_of(event) == 2);
    }
}

TEST_CASE("an event that is closed early has a winner only if someone leads") {
    Event event = event_of(GENERATE(Format::round_robin, Format::knockout), 4);
    event.is_closed = true;
    CHECK_FALSE(winner_of(event));
    beat(event, 4, 1);
    CHECK(winner_of(event) == 4);
    beat(event, 2, 3);
    CHECK_FALSE(winner_of(event));
}

TEST_CASE("a ladder's winner takes the loser's rung, in the order of the results") {
    const auto [members, results] = GENERATE(std::pair{6, 10}, std::pair{500, 2000});
    Event ladder = event_of(Format::ladder, members);
    std::vector<int> rungs(ladder.entrants.size());
    std::iota(rungs.begin(), rungs.end(), 1);
    test::Chance chance{members};
    for (int time = 1; time <= results; ++time) {
        const int winner = chance.one_of(rungs);
        const int loser = chance.one_of(rungs);
        if (winner == loser) continue;
        ladder.pairings.push_back(
            {results - time + 1, loser, winner, 0, 1, Outcome{.winner = winner, .time = time}});
        const auto from = std::ranges::find(rungs, winner);
        const auto to = std::ranges::find(rungs, loser);
        if (to < from) std::rotate(to, from, from + 1);
    }
    std::ranges::reverse(ladder.pairings);
    std::vector<int> found;
    for (const Standing& one : standings(ladder)) found.push_back(one.entrant);
    CHECK(found == rungs);
}

TEST_CASE("ratings follow the formula of FIBS") {
    const std::vector<RatedMatch> matches{{"a", "b", 25, 10}, {"b", "a", 4, 20}};
    const Rating rating = rate(matches).at("b");
    REQUIRE(rating.history.size() == 2);
    CHECK(rating.history[0].value == 1450);
    // 100 points behind over 4 points: the favourite's chance is 0.55731, and K is 4.75.
    CHECK(std::abs(rating.value - 1471.178) < 0.001);
    CHECK(rating.history[1].time == 20);
    CHECK(std::vector{rating.experience, rating.won, rating.lost} == std::vector{29, 1, 1});
}

TEST_CASE("a newcomer's rating moves five times as far as a veteran's") {
    std::vector<RatedMatch> matches(20, {"a", "b", 25});
    matches.push_back({"c", "a", 1});
    const auto ratings = rate(matches);
    const double lost = ratings.at("a").history.at(19).value - ratings.at("a").value;
    CHECK(std::abs(ratings.at("c").value - kFirstRating - 5 * lost) < 1e-9);
}

TEST_CASE("results against someone who leaves before playing half do not count for places") {
    Event event = test::event_of(Format::round_robin, 5);
    test::beat(event, 2, 5);
    test::beat(event, 1, 3);
    test::beat(event, 2, 4, 6);
    event.entrants[4].has_withdrawn = true;
    // They had made a move at it, which is not to have played it.
    event.pairings.push_back(
        {.round = 4,
         .first = 3,
         .second = 5,
         .outcome = Outcome{.winner = 3, .decision = Decision::forfeited, .was_begun = true}});
    CHECK(standings(event).front().entrant == 1);
    SECTION("unless the event was placed by all results") {
        event.placing = Placing::by_all_results;
    }
    SECTION("but they do once half have been played") {
        test::beat(event, 4, 5);
    }
    CHECK(standings(event).front().entrant == 2);
}

TEST_CASE("a knockout's table that is nobody's win gives the next opponent a bye") {
    Event event = test::event_of(Format::knockout, 4);
    test::pair_due(event);
    event.pairings[0].outcome = {.decision = Decision::forfeited};
    CHECK_FALSE(is_over(event));
    SECTION("who so wins the final") {
        test::beat(event, 3, 2);
        CHECK(winner_of(event) == 3);
    }
    SECTION("and with no such opponent there is no winner") {
        event.pairings[1].outcome = {.decision = Decision::forfeited};
        CHECK_FALSE(winner_of(event));
    }
    CHECK(is_over(event));
    CHECK(due_pairings(event).empty());
}

}  // namespace
}  // namespace ldb::club

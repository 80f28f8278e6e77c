// What a director records of a table, and what the members are shown of it.

#include "events/club_checks.h"

namespace ldb::sim {
namespace {

TEST_CASE("a match's score is cut at its length, for the director and the members") {
    Duel duel{{.rules = {.match_length = 1}}};
    REQUIRE(duel.mover().say(duel.id, "resign gammon"));
    duel.deliver();
    REQUIRE(duel.mover().say(duel.id, "agree"));
    duel.deliver();
    for (Player& player : duel.world.players) {
        const club::Pairing pairing = duel.view(player).event.pairings.at(0);
        CHECK(pairing.first_score + pairing.second_score == 1);
    }
}

TEST_CASE("a table in play shows its score to its players and to the director") {
    Duel duel{{.rules = {.match_length = 5}}};
    const std::string loser = duel.mover().settings.my_name;
    REQUIRE(duel.mover().say(duel.id, "resign gammon"));
    duel.deliver();
    REQUIRE(duel.mover().say(duel.id, "agree"));
    duel.deliver();
    for (Player& player : duel.world.players) {
        const club::Pairing pairing = duel.view(player).event.pairings.at(0);
        CHECK(pairing.has_score);
        CHECK((loser == "m1" ? pairing.second_score : pairing.first_score) == 2);
    }
}

TEST_CASE("a table between two who have both withdrawn is nobody's win") {
    Club club{1, 4, 0};
    const club::Format format = GENERATE(club::Format::round_robin, club::Format::knockout);
    club.begin(format, kTimedGame);
    club.deliver();
    club.silent = {"dora"};
    for (const int member : {1, 4}) REQUIRE(club.command(club.member(member), "withdraw"));
    club.deliver();
    club.silent.clear();
    REQUIRE(club.play_out(600));
    for (Player* player : {&club.director, &club.member(2)}) {
        const club::EventView view = club.view(*player);
        CHECK_CONTAINS(words::describe_tables(view), "both withdrew");
        CHECK(is_over(view.event));
        CHECK(is_one_of(name_of_entrant(view, winner_of(view.event).value()), {"m2", "m3"}));
        for (const club::Standing& standing : standings(view.event))
            CHECK(standing.won == (standing.place == 1 ? 1 : 0));
    }
}

}  // namespace
}  // namespace ldb::sim

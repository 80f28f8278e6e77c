#include "session/tables/sitting.h"
#include "session/tables/overview.h"
#include "sim/friends.h"
#include "support/catch.h"

namespace ldb::sim {
namespace {

TEST_CASE("a sitting goes first to the tables that wait for me, and then round the open ones") {
    Friends friends;
    CHECK_FALSE(session::first_table(friends.bob.client()));
    const std::string mine = friends.bob.invite(friends.world.add("cy"), kMatch);
    const std::string waiting = friends.ann.invite(friends.bob, kMatch);
    friends.world.deliver_all();
    CHECK(session::first_table(friends.bob.client()) == waiting);
    session::Sitting sitting{friends.bob.client()};
    sitting.open(waiting);
    CHECK_CONTAINS(sitting.view().invitation.at(0), "invites you");
    CHECK_FALSE(sitting.next_waiting());
    CHECK(sitting.next_game() == mine);
    sitting.open(mine);
    CHECK(sitting.is_waiting_for_opponent());
    CHECK(sitting.next_waiting() == waiting);
}

TEST_CASE("a sitting refuses a command for a table that has moved on, and then shows the ending") {
    Friends friends;
    const std::string id = friends.begin(kLongMatch, 6);
    Player& loser = friends.mover();
    Player& winner = friends.waiter();
    REQUIRE(loser.say(id, "resign"));
    friends.world.deliver_all();
    session::Sitting sitting{loser.client()};
    CHECK_FALSE(sitting.open(id).hides_an_ending);
    REQUIRE(winner.say(id, "agree"));
    friends.world.deliver_all();
    CHECK(sitting.has_moved_on());
    CHECK_CONTAINS(test::refusal(sitting.perform({rules::Verb::leave}, "")), "has moved on");
    CHECK(sitting.open(id).hides_an_ending);
    CHECK_FALSE(sitting.open(id).hides_an_ending);
}

TEST_CASE("a table that has ended waits for me until I have seen it") {
    Friends friends;
    const std::string id = friends.begin(kMatch, 4);
    REQUIRE(friends.ann.say(id, "leave"));
    friends.world.deliver_all();
    const session::Overview overview{friends.bob.client()};
    CHECK(overview.tables_for_me() == std::vector{id});
    session::Sitting sitting{friends.bob.client()};
    sitting.open(id);
    CHECK(sitting.view().status == "they left");
    CHECK(overview.tables_for_me().empty());
}

}  // namespace
}  // namespace ldb::sim

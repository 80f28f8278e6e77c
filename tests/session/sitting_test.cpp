#include "session/tables/sitting.h"
#include "app/play/actions.h"
#include "base/dates.h"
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

TEST_CASE("a view counts the tables that wait, and an alias that fits several tells them apart") {
    Friends friends;
    const std::string id = friends.begin(kMatch, 4);
    const std::string invited = friends.ann.invite(friends.bob, kLongMatch);
    friends.bob.invite(friends.ann, kMatch);
    friends.world.deliver_all();
    const session::Overview overview{friends.bob.client()};
    const auto waiting =
        std::ranges::count(overview.tables(), app::Waiting::me, &app::Listed::waiting);
    const session::TableView view = session::load_view(friends.bob.client(), id);
    CHECK(view.open_tables == 3);
    CHECK(view.waiting_tables == waiting);
    CHECK(view.tables_ahead == waiting - (friends.bob.turn(id).is_mine ? 1 : 0));
    const auto choices = test::refusal(overview.find_table("ann"));
    CHECK_CONTAINS(choices, id.substr(0, 8) + "  0-0 to 5     " + view.status);
    CHECK_CONTAINS(choices, invited.substr(0, 8) + "  0-0 to 99    your turn");
}

TEST_CASE("a game that has ended since my last move is news, whoever starts the next") {
    Friends friends;
    const std::string id = friends.begin(kLongMatch, 6);
    for (int game = 1; game <= 4; ++game) {
        while (!friends.mover().turn(id).allows(rules::Verb::resign))
            friends.world.play(id, friends.ann.table(id).log.size() + 1);
        Player& loser = friends.mover();
        Player& winner = friends.waiter();
        REQUIRE(loser.say(id, "resign"));
        friends.world.deliver_all();
        REQUIRE(winner.say(id, "agree"));
        friends.world.deliver_all();
        if (winner.turn(id).is_mine)
            REQUIRE(winner.say(id, friends.world.plain_command(winner.turn(id))));
        friends.world.deliver_all();
        const session::TableView view = session::load_view(loser.client(), id);
        if (!view.is_open) break;
        CHECK_CONTAINS(view.ending, " won ");
        CHECK(std::ranges::count(view.events, view.ending) == 1);
    }
}

TEST_CASE("a message names its table, and keeps its place and day in the conversation") {
    Friends friends;
    const std::string id = friends.begin(kMatch, 6);
    REQUIRE(chat(friends.ann.client(), id, "Hello"));
    friends.ann.send();
    friends.world.deliver_all();
    CHECK_CONTAINS(friends.bob.notices(),
                   "table " + id.substr(0, 8) + " with ann: ann says: Hello");
    const session::TableView view = session::load_view(friends.bob.client(), id);
    const session::Remark& remark = view.conversation.at(0);
    CHECK(remark.move ==
          view.match.games.at(static_cast<std::size_t>(remark.game - 1)).moves.back().number);
    CHECK(remark.day == local_day(friends.world.now));
}

}  // namespace
}  // namespace ldb::sim

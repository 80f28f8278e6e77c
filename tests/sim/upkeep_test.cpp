// What the game file counts, and what it forgets.
#include "app/intake/wrong_clock.h"
#include "app/memory/facts.h"
#include "app/memory/marks.h"
#include "app/table/rate_limits.h"
#include "sim/friends.h"

namespace ldb::sim {
namespace {

TEST_CASE("a rate limit holds in any stretch of its length, for each subject apart") {
    Friends friends;
    const app::RateLimit twice_an_hour{"test", 2, app::kHour};
    const app::Allowance first{friends.ann.client(), twice_an_hour, "first"};
    const protocol::Time start = friends.world.now;
    CHECK(first.take());
    friends.world.now += 1800;
    CHECK(first.take());
    CHECK_FALSE(first.take());
    CHECK(app::Allowance{friends.ann.client(), twice_an_hour, "second"}.take());
    CHECK(first.eases_at() == start + app::kHour);
    friends.world.now = start + app::kHour;
    CHECK(first.take());
    CHECK_FALSE(first.take());
    SECTION("until it is renewed") {
        first.renew();
    }
    SECTION("unless a wrong clock counted it") {
        friends.world.now = start - app::kDay;
    }
    CHECK(first.used() == 0);
}

TEST_CASE("what matters only in play is forgotten 90 days after its table has closed") {
    Friends friends;
    const std::string closed = friends.begin(kLongMatch, 4);
    REQUIRE(friends.ann.say(closed, "leave"));
    const std::string open = friends.begin(kLongMatch, 4);
    app::Client& client = friends.ann.client();
    store::Database& database = client.database;
    for (const std::string& id : {closed, open}) {
        set_mark(database, id, app::marks::ticket_copied(id));
        set_mark(database, id, app::marks::guest_stopped(id, 0));
        set_mark(database, app::marks::reply_unused(id));
        set_fact(database, app::facts::guest_wrote(id), 1);
    }
    app::Allowance{client, app::kAnswersToLdb, open}.count_use();

    friends.world.now += 89 * app::kDay;
    follow_clock(client);
    CHECK(has_mark(database, app::marks::ticket_copied(closed)));
    CHECK(database.value<int>("SELECT count(*) FROM uses") == 0);

    friends.world.now += 2 * app::kDay;
    follow_clock(client);
    for (const std::string& id : {closed, open}) {
        CHECK(has_mark(database, app::marks::ticket_copied(id)) == (id == open));
        CHECK(has_fact(database, app::facts::guest_wrote(id)) == (id == open));
        CHECK(has_mark(database, app::marks::guest_stopped(id, 0)));
        CHECK(has_mark(database, app::marks::reply_unused(id)));
    }
}

}  // namespace
}  // namespace ldb::sim

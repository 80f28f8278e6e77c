#include "app/intake/reconstruct.h"
#include "app/outbox/purpose.h"
#include "app/play/actions.h"
#include "session/tables/rebuilding.h"
#include "sim/friends.h"
#include "support/catch.h"
#include "words/notices/notice_words.h"

namespace ldb::sim {
namespace {

template <class... Kinds>
std::set<std::string_view> stored_names(const std::variant<Kinds...>& /*any*/) {
    return {Kinds::kName...};
}

TEST_CASE("no two kinds of notice, or of letter, are stored under one name") {
    CHECK(stored_names(app::Notice{}).size() == std::variant_size_v<app::Notice>);
    CHECK(stored_names(app::Purpose{}).size() == std::variant_size_v<app::Purpose>);
}

TEST_CASE("news that is read late tells of its own moment") {
    Friends friends;
    const std::string id = friends.begin(kLongMatch, 6);
    Player& waiter = friends.waiter();
    words::take_notices(waiter.client());
    REQUIRE(friends.mover().say(id, "resign"));
    friends.world.deliver_all();
    const std::string at_once = waiter.notices();
    CHECK_CONTAINS(at_once, "offered to resign");
    REQUIRE(waiter.say(id, "refuse"));
    REQUIRE(waiter.say(id, "leave"));
    CHECK(waiter.notices() == at_once);
}

TEST_CASE("a log uses up the news, and leaves a message for the user") {
    Friends friends;
    const std::string id = friends.begin(kMatch, 4);
    REQUIRE(chat(friends.ann.client(), id, "hello"));
    friends.ann.send();
    friends.world.deliver_all();
    app::Client& bob = friends.bob.client();
    words::NoticeLog log;
    CHECK(log.take_new(bob).size() > 1);
    CHECK(log.take_new(bob).empty());
    const std::string said = "table " + app::short_id(friends.id) + " with ann: ann says: hello";
    CHECK(friends.bob.notices() == said + '\n');
    CHECK(words::take_notices_but_news(bob) == std::vector{said});
    CHECK(words::take_notices(bob).empty());
}

TEST_CASE("notices beyond the limit are counted, and the user is told once") {
    World world{1};
    app::Client& bob = world.add("bob").client();
    bob.tell(app::notice::Said{"cy", "read in time"});
    words::take_notices(bob);
    for (int i = 0; i < 1003; ++i) bob.tell(app::notice::Said{"cy", std::to_string(i)});
    const std::vector<words::Told> told = words::take_notices(bob);
    REQUIRE(told.size() == 1001);
    CHECK(told.front().text == "cy says: 3");
    CHECK_CONTAINS(told.back().text, "3 earlier ones went unshown");
    CHECK(words::take_notices(bob).empty());
}

TEST_CASE("rebuilding drops the advice to rebuild, and not a message that sounds like it") {
    Friends friends;
    friends.begin(kLongMatch, 6);
    friends.bob.lose_database();
    friends.bob.read(friends.bob.mailbox);
    app::Client& bob = friends.bob.client();
    bob.tell(app::notice::Said{"cy", "try ldb -reconstruct"});
    const auto packets = packets_in({.texts = {*dump_tables(friends.ann.client(), "bob")}});
    CHECK_CONTAINS(*session::preview_rebuilding(bob, packets), "Position ID");
    CHECK_FALSE(friends.bob.has(friends.id));
    const session::Rebuilt rebuilt = *session::rebuild(bob, packets);
    CHECK(rebuilt.tables == 1);
    REQUIRE(rebuilt.notices.size() == 1);
    CHECK(rebuilt.notices[0].text == "cy says: try ldb -reconstruct");
}

}  // namespace
}  // namespace ldb::sim

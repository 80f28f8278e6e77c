#include <map>

#include "app/outbox/queue.h"
#include "app/play/actions.h"
#include "app/play/announcements.h"
#include "app/table/ending.h"
#include "session/mail/sending.h"
#include "session/tables/overview.h"
#include "session/tables/sitting.h"
#include "sim/friends.h"

namespace ldb::sim {
namespace {

using session::Retry;

// Fails for every address that starts with "bad", and counts the rest.
struct PickyMailer : mail::Mailer {
    explicit PickyMailer(mail::SendFailure::Scope given) : scope{given} {}

    std::optional<mail::SendFailure> send(const mail::Outgoing& outgoing) override {
        ++tries;
        if (is_down || outgoing.to.text().starts_with("bad")) {
            return mail::SendFailure{.reason = "no route", .scope = scope};
        }
        ++sent[outgoing.to.text()];
        return std::nullopt;
    }

    mail::SendFailure::Scope scope;
    bool is_down = false;
    int tries = 0;
    std::map<std::string, int> sent;
};

std::string invite_offline(Player& player, const std::string& address,
                           app::Seat seat = app::kRemoteSeat) {
    return *start_table(player.client(),
                        {.opponent = address, .seat = seat, .terms = {.chain_length = 1}});
}

TEST_CASE("no number of bad addresses keeps a good one waiting") {
    using enum mail::SendFailure::Scope;
    PickyMailer mailer{GENERATE(recipient, everyone)};
    World world{1};
    Player& ann = world.add("ann");
    for (int i = 0; i < 7; ++i) invite_offline(ann, "bad" + std::to_string(i) + "@ldb.test");
    invite_offline(ann, "bob@ldb.test");
    // Three tries a round, if the mailer cannot say whose fault it is.
    for (int rounds = mailer.scope == recipient ? 1 : 3; rounds > 0; --rounds) {
        session::send_outbox(ann.client(), mailer, Retry::now);
    }
    CHECK(mailer.sent["bob@ldb.test"] == 1);
    invite_offline(ann, "cy@ldb.test");
    session::send_outbox(ann.client(), mailer, Retry::now);
    CHECK(mailer.sent["cy@ldb.test"] == 1);
}

TEST_CASE("a server that is down gets three tries a round, and the next round waits") {
    PickyMailer mailer{mail::SendFailure::Scope::everyone};
    mailer.is_down = true;
    World world{1};
    Player& ann = world.add("ann");
    for (int i = 0; i < 7; ++i) invite_offline(ann, std::to_string(i) + "@ldb.test");
    for (int round = 0; round < 2; ++round) {
        session::send_outbox(ann.client(), mailer, Retry::when_due);
    }
    CHECK(mailer.tries == 3);
    mailer.is_down = false;
    // The waits were set by a clock that was a year ahead, or else they are now over.
    world.now += GENERATE(-365 * app::kDay, 2);
    session::send_outbox(ann.client(), mailer, Retry::when_due);
    CHECK(mailer.sent.size() == 7);
}

TEST_CASE("the wait doubles with each round that fails, however many recipients there are") {
    PickyMailer mailer{mail::SendFailure::Scope::everyone};
    World world{1};
    Player& ann = world.add("ann");
    for (int i = 0; i < 15; ++i) invite_offline(ann, "bad" + std::to_string(i) + "@ldb.test");
    for (int second = 0; second < 30; ++second, ++world.now) {
        session::send_outbox(ann.client(), mailer, Retry::when_due);
    }
    // At 0, 2, 6 and 14 seconds.
    CHECK(mailer.tries == 4 * 3);
}

TEST_CASE("leaving a new table does not drop a broadcast that goes by way of it") {
    Friends friends;
    const std::string id = invite_offline(friends.ann, friends.bob.address());
    REQUIRE(app::broadcast(friends.ann.client(), "Away in May"));
    REQUIRE(friends.ann.say(id, "leave"));
    friends.world.deliver_all();
    CHECK_CONTAINS(friends.bob.notices(), "Away in May");
}

TEST_CASE("the outbox says why a mail waits, and leaving drops an invitation that has not gone") {
    PickyMailer mailer{mail::SendFailure::Scope::recipient};
    World world{1};
    Player& ann = world.add("ann");
    const std::string id =
        invite_offline(ann, "bad@ldb.test", GENERATE(app::kRemoteSeat, app::kGuestSeat));
    const session::Overview overview{ann.client()};
    CHECK_CONTAINS(overview.outbox(), "An invitation to bad@ldb.test\n          Not tried yet.");
    session::send_outbox(ann.client(), mailer, Retry::now);
    CHECK_CONTAINS(overview.outbox(), "Failed: no route");
    REQUIRE(ann.say(id, "leave"));
    CHECK(world.sent.empty());
    CHECK(overview.outbox() == "Nothing waits to be sent.\n");
}

TEST_CASE("leaving is mailed if the invitation has gone, even while a repeat of it waits") {
    Friends friends;
    friends.id = friends.ann.invite(friends.bob, kMatch);
    REQUIRE(perform(friends.ann.client(), friends.id, {rules::Verb::resend}, {}));
    REQUIRE(friends.ann.say(friends.id, "leave"));
    friends.world.deliver_all();
    CHECK(friends.closure(friends.bob) == app::Closure::called_off);
}

TEST_CASE("held letters wait for a reading, or for their time, and then share a mail") {
    PickyMailer mailer{mail::SendFailure::Scope::everyone};
    World world{1};
    Player& ann = world.add("ann");
    for (int i = 0; i < 3; ++i)
        hold_letters(ann.client(), invite_offline(ann, "bob@ldb.test"), 100);
    invite_offline(ann, "cy@ldb.test");
    for (const Retry retry : {Retry::now, Retry::when_due})
        session::send_outbox(ann.client(), mailer, retry);
    CHECK(mailer.sent == std::map<std::string, int>{{"cy@ldb.test", 1}});
    CHECK(store::next_try(ann.client().database) == world.now + 100);

    SECTION("a reading") {
        session::send_outbox(ann.client(), mailer, Retry::also_held);
    }
    SECTION("their time") {
        world.now += 100;
        session::send_outbox(ann.client(), mailer, Retry::when_due);
    }
    SECTION("a letter that is not held") {
        invite_offline(ann, "bob@ldb.test");
        session::send_outbox(ann.client(), mailer, Retry::now);
    }
    CHECK(mailer.sent["bob@ldb.test"] == 1);
    CHECK(store::outbox(ann.client().database).empty());
}

TEST_CASE("a sitting holds each move until the last table with that opponent") {
    Friends friends;
    std::vector<std::string> ids(3);
    for (std::string& id : ids) id = friends.ann.invite(friends.bob, kMatch);
    friends.world.deliver_all();
    PickyMailer mailer{mail::SendFailure::Scope::everyone};
    session::Sitting sitting{friends.bob.client()};
    for (const std::string& id : ids) {
        sitting.open(id);
        REQUIRE(sitting.perform({rules::Verb::accept}, ""));
        CHECK(store::next_try(friends.bob.client().database) < friends.world.now + 120);
        session::send_outbox(friends.bob.client(), mailer, Retry::when_due);
        CHECK(mailer.tries == (id == ids.back() ? 1 : 0));
    }
    CHECK(store::outbox(friends.bob.client().database).empty());
}

TEST_CASE("a mail that has gone and cannot be struck off does not go again") {
    // The disk fills while the mail is on its way.
    struct FillingMailer : mail::Mailer {
        explicit FillingMailer(store::Database& given) : database{given} {}
        std::optional<mail::SendFailure> send(const mail::Outgoing& /*outgoing*/) override {
            ++sent;
            database.run_script("PRAGMA query_only = ON");
            return std::nullopt;
        }
        store::Database& database;
        int sent = 0;
    };
    World world{1};
    Player& ann = world.add("ann");
    FillingMailer mailer{ann.client().database};
    invite_offline(ann, "bob@ldb.test");
    const bool restarts = GENERATE(false, true);
    for (int round = 0; round < 5; ++round) {
        CHECK_THROWS(session::send_outbox(ann.client(), mailer, Retry::now));
        if (restarts) ann.restart();
    }
    CHECK(mailer.sent == 1);
    ann.client().database.run_script("PRAGMA query_only = OFF");
    ann.send();
    CHECK(world.sent.size() == (restarts ? 1 : 0));
}

}  // namespace
}  // namespace ldb::sim

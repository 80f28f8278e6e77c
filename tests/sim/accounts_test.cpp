// Stories of a wrong clock, a restored host and a director's proposal.
#include "app/memory/facts.h"
#include "app/outbox/guest_tokens.h"
#include "app/pairing_by_hand/proposals.h"
#include "app/play/actions.h"
#include "session/tables/overview.h"
#include "sim/friends.h"

namespace ldb::sim {
namespace {

constexpr protocol::Time kYear = 365 * app::kDay;

void run_once_a_year_ahead(Player& player, const std::vector<mail::Message>& messages = {}) {
    player.clock_error = kYear;
    player.read(messages);
    player.clock_error = 0;
    player.read({});
}

app::Stage stage_at(Player& player, const std::string& id) {
    return store::find_summary(player.client().database, id).value().stage;
}

TEST_CASE("an invitation that expired by a wrong clock is open again for both players") {
    Friends friends;
    auto& [world, ann, bob, id] = friends;
    id = ann.invite(bob, kMatch);
    const Mail invitation = world.in_flight.front();
    if (GENERATE(true, false)) world.deliver_all();
    run_once_a_year_ahead(ann);
    run_once_a_year_ahead(bob, {invitation.message});
    CHECK_CONTAINS(bob.notices(), "the clock has gone back by 365 days");
    CHECK(stage_at(ann, id) == app::Stage::i_invite);
    CHECK(stage_at(bob, id) == app::Stage::they_invite);
    world.play(id, 6);
    CHECK(ann.table(id).log.size() >= 6);
}

TEST_CASE("a proposal that was read by a wrong clock is offered again") {
    Friends friends;
    Player& director = friends.world.add("dee");
    REQUIRE(propose_table(director.client(), friends.ann.address(), friends.bob.address(), kMatch));
    director.send();
    run_once_a_year_ahead(friends.ann, {friends.world.in_flight.front().message});
    CHECK(session::Overview{friends.ann.client()}.tables().at(0).situation.stage ==
          app::Stage::director_proposes);
}

TEST_CASE("reminders and catch-ups go on after a run with a wrong clock") {
    Friends friends;
    const std::string id = friends.begin(kLongMatch, 6);
    Player& waiter = friends.waiter();
    Player& mover = friends.mover();
    for (int asked = 0; asked < 7; ++asked) REQUIRE(waiter.say(id, "resend"));
    std::vector<mail::Message> asks;
    for (const Mail& mail : std::exchange(friends.world.in_flight, {}))
        asks.push_back(mail.message);
    mover.clock_error = kYear;
    for (const mail::Message& ask : asks) mover.read({ask});
    mover.clock_error = 0;
    run_once_a_year_ahead(waiter);

    friends.world.in_flight.clear();
    friends.world.now += app::kDay;
    waiter.read({});
    REQUIRE(friends.world.in_flight.size() == 1);
    mover.read({friends.world.in_flight.front().message});
    CHECK(friends.world.in_flight.size() == 2);
}

TEST_CASE("a run with the clock behind brings no reminder forward") {
    Friends friends;
    friends.begin(kLongMatch, 6);
    Player& waiter = friends.waiter();
    waiter.clock_error = -kYear;
    waiter.read({});
    waiter.clock_error = 0;
    waiter.read({});
    CHECK(friends.world.in_flight.empty());
}

struct GuestTable {
    GuestTable() {
        id = *start_table(
            host.client(),
            {.opponent = "gus@ldb.test", .seat = app::kGuestSeat, .terms = kLongMatch});
        host.send();
    }
    app::Turn guests_turn() { return turn_at(host.client(), host.table(id), rules::Side::second); }
    void reply(const std::string& words) {
        host.mailbox.push_back(reply_to(world.sent.back(), words));
        host.read({host.mailbox.back()});
    }
    void play_to(int length, bool ends_with_host) {
        while (host.table(id).log.size() < length || host.turn(id).is_mine != ends_with_host) {
            const app::Turn turn = host.turn(id).is_mine ? host.turn(id) : guests_turn();
            const std::string command = world.plain_command(turn);
            host.turn(id).is_mine ? void(host.say(id, command)) : reply(command);
        }
    }

    World world{1};
    Player& host = world.add("ann");
    std::string id;
};

TEST_CASE("a guest's acceptance that was read by a wrong clock counts when it is read again") {
    GuestTable table;
    const mail::Message acceptance = reply_to(table.world.sent.back(), "accept");
    store::set_fact(table.host.client().database, app::facts::cursor("of a mailbox"),
                    "past the acceptance");
    run_once_a_year_ahead(table.host, {acceptance});
    CHECK(store::fact(table.host.client().database, app::facts::cursor("of a mailbox")).empty());
    table.host.read({acceptance});
    CHECK(table.host.table(table.id).log.size() > 1);
}

TEST_CASE("after a restore, a guest is told of the lost turns once, and stop works from any mail") {
    GuestTable table;
    auto& [world, host, id] = table;
    table.play_to(5, true);
    host.back_up();
    table.play_to(11, false);
    const bool stops = GENERATE(false, true);
    if (stops) table.reply("stop");
    const std::size_t sent = world.sent.size();
    host.restore();
    host.read(host.mailbox);
    host.read(host.mailbox);
    CHECK_CONTAINS(host.notices(), "the latest turns are lost");
    REQUIRE(world.sent.size() == sent + (stops ? 0 : 1));
    if (stops) {
        CHECK_CONTAINS(host.notices(), "the guest said stop");
        CHECK_FALSE(host.turn(id).is_mine);
    } else {
        CHECK_CONTAINS(world.sent.back().message.own_text, "has lost the latest turns");
        table.play_to(11, false);
    }
}

TEST_CASE("a token with another table's half, or none, does nothing") {
    GuestTable table;
    table.play_to(5, false);
    const std::string token =
        current_token(table.host.client(), table.host.table(table.id), rules::Side::second);
    const std::string words = "stop\n\n> ldbturn " + token.substr(0, 8) + "aaaaaaaa";
    table.host.read({{.texts = {words}, .own_text = words}});
    CHECK(table.guests_turn().is_mine);
}

TEST_CASE("strict dice and a comment both apply when a director's proposal is accepted") {
    Friends friends;
    auto& [world, ann, bob, unused] = friends;
    Player& director = world.add("dee");
    REQUIRE(propose_table(director.client(), ann.address(), bob.address(), kMatch));
    director.send();
    world.deliver_all();
    const session::Overview overview{ann.client()};
    const std::string proposed = overview.tables().at(0).id;
    REQUIRE(perform(ann.client(), proposed, {rules::Verb::accept}, {.say = "hi", .strict = true}));
    ann.send();
    CHECK_CONTAINS(world.sent.back().message.own_text, "ann says:\n  hi");
    world.deliver_all();
    REQUIRE(overview.tables().size() == 1);
    const std::string id = *overview.find_table(proposed.substr(0, 8));
    CHECK(bob.table(id).terms().strict);
    CHECK_CONTAINS(bob.notices(), "ann says: hi");
}

}  // namespace
}  // namespace ldb::sim

#include "app/outbox/guest_tokens.h"
#include "app/play/actions.h"
#include "app/play/conclude.h"
#include "sim/friends.h"
#include "store/outbox.h"
#include "support/catch.h"

namespace ldb::sim {
namespace {

void do_offline(Player& player, const std::string& id, const std::string& command) {
    REQUIRE(perform(player.client(), id, *rules::parse_command(command), {}));
}

TEST_CASE("a letter that has waited tells of its own moment, and not of what came after") {
    Friends friends;
    const std::string id = friends.begin(kLongMatch, 6);
    Player& mover = friends.mover();
    do_offline(mover, id, "resign");
    do_offline(mover, id, "leave");
    mover.send();
    REQUIRE(friends.world.in_flight.size() == 1);
    const std::string& text = friends.world.in_flight.front().message.texts[0];
    const std::string first = text.substr(0, text.rfind("left the table. Run ldb"));
    CHECK_CONTAINS(first, "offered to resign");
    CHECK_FALSE(contains(first, "left the table"));
}

TEST_CASE("the outbox holds no words, and a letter is the same mail at every try") {
    Friends friends;
    const std::string id = friends.begin(kLongMatch, 6);
    Player& mover = friends.mover();
    do_offline(mover, id, "resign");
    CHECK(store::outbox(mover.client().database).at(0).kind == "move");
    mover.send(Sending::dies_after_handing_over);
    friends.world.now += app::kHour;
    mover.send();
    REQUIRE(friends.world.in_flight.size() == 2);
    const mail::Message& first = friends.world.in_flight.front().message;
    CHECK(first.message_id == friends.world.in_flight.back().message.message_id);
    CHECK(packets_in(first).at(0).id() ==
          packets_in(friends.world.in_flight.back().message).at(0).id());
}

TEST_CASE("a move whose table has gone still carries its packet") {
    Friends friends;
    const std::string id = friends.begin(kLongMatch, 6);
    Player& mover = friends.mover();
    Player& waiter = friends.waiter();
    do_offline(mover, id, "resign");
    store::remove_table(mover.client().database, id);
    mover.send();
    friends.world.deliver_all();
    CHECK(waiter.turn(id).allows(rules::Verb::agree));
}

TEST_CASE("a guest's invitation is not sent once it has expired in the outbox") {
    const bool has_expired = GENERATE(false, true);
    World world{1};
    Player& ann = world.add("ann");
    REQUIRE(start_table(ann.client(),
                        {.opponent = "gus@ldb.test", .seat = app::kGuestSeat, .terms = kMatch}));
    world.now += has_expired ? app::kInvitationLife : app::kDay;
    ann.send();
    CHECK(world.sent.size() == (has_expired ? 0 : 1));
    CHECK(store::outbox(ann.client().database).empty());
}

TEST_CASE("why a guest's reply made no move is stored as a type, and worded when it is sent") {
    const auto [reply, why] = GENERATE(table<std::string, std::string>({
        {"banana", "\"banana\" was not understood; say a play or its number"},
        {"999", "no play has the number 999"},
        {"6/8", "6/8 does not go forward"},
        {"13/1 24/2", "13/1 24/2 does not fit a roll of"},
        {"13/", "\"13/\" is not a play"},
        {"take", "\"take\" is not possible now; say move"},
        {"roll", "you have already rolled"},
        {"double", "the cube is dead"},
        {"beaver", "this table was started without beavers"},
        {"claim", "only your host can do that"},
        {"last", "this table is not a permanent series"},
        {"away 99", "for the time away, use from 0 to 30 days"},
        {"resign\nno wait", "\"resign\" was followed by \"no wait\""},
    }));
    World world{1};
    Player& ann = world.add("ann");
    const std::string id = *start_table(ann.client(), {.opponent = "gus@ldb.test",
                                                       .seat = app::kGuestSeat,
                                                       .terms = {.rules = {.match_length = 1}}});
    ann.send();
    ann.read({reply_to(world.sent.back(), "accept")});
    while (ann.turn(id).is_mine) REQUIRE(ann.say(id, world.plain_command(ann.turn(id))));

    ann.take_in({reply_to(world.sent.back(), reply)});
    CHECK_FALSE(contains(store::outbox(ann.client().database).at(0).details.bytes, why));
    ann.send();
    CHECK_CONTAINS(replace_all(world.sent.back().message.texts.at(0), "\n", " "),
                   "That did not make a move: " + why);
}

TEST_CASE("a guest's letter waits out a run with the wrong key, and then goes") {
    World world{1};
    Player& ann = world.add("ann");
    const std::string id = *start_table(
        ann.client(), {.opponent = "gus@ldb.test", .seat = app::kGuestSeat, .terms = kMatch});
    app::Client with_wrong_key{
        ann.settings, ann.client().database, {}, {[&] { return world.now; }}};
    conclude_all(with_wrong_key);
    CHECK(store::outbox(ann.client().database).empty());
    conclude_all(ann.client());
    conclude_all(ann.client());
    ann.send();
    REQUIRE(world.sent.size() == 1);
    CHECK_CONTAINS(world.sent[0].message.message_id,
                   current_token(ann.client(), ann.table(id), rules::Side::second));
}

TEST_CASE("all the mails of a table have one subject, and the news in their first line") {
    Friends friends;
    const std::string id = friends.begin(kMatch, 12);
    REQUIRE(chat(friends.ann.client(), id, "hello"));
    friends.ann.send();
    REQUIRE(friends.waiter().say(id, "resend"));
    friends.world.deliver_all();
    REQUIRE(friends.bob.say(id, "leave"));
    for (const Mail& mail : friends.world.sent) {
        CHECK(mail.message.subject == "[ldb " + id.substr(0, 8) + "] Backgammon, 5-point match");
    }
    CHECK(friends.world.sent.front().message.own_text.starts_with("ann invites you"));
    CHECK(friends.world.sent.back().message.own_text.starts_with("bob left the table"));
}

}  // namespace
}  // namespace ldb::sim

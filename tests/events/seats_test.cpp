// Seats that replies play: the user's own by phone, and an invitee's who has no ldb.

#include "app/table/ending.h"
#include "app/table/history.h"
#include "app/table/listing.h"
#include "rules/legal_plays.h"
#include "sim/club.h"
#include "sim/friends.h"

namespace ldb::sim {
namespace {

struct WithPhone : Friends {
    WithPhone() {
        begin(kLongMatch, 2);
        while (ann.table(id).log.size() < 5 || !ann.turn(id).allows(rules::Verb::offer_double) ||
               ann.table(id).state().phase != protocol::Phase::turn) {
            REQUIRE(mover().say(id, world.plain_command(mover().turn(id))));
            world.deliver_all();
        }
        ann.settings.phone = *Address::parse("phone@ldb.test");
        ann.restart();
        world.deliver_all();
        ann.read({});
    }

    std::vector<Mail> phoned() {
        std::vector<Mail> mails = world.sent;
        std::erase_if(mails, [](const Mail& mail) { return mail.to != "phone@ldb.test"; });
        return mails;
    }
    void answer(const std::string& words) { ann.read({reply_to(phoned().back(), words)}); }
};

TEST_CASE("my phone gets each decision once, and its reply is signed as my move") {
    WithPhone table;
    const int length = table.ann.table(table.id).log.size();
    table.ann.read({});
    REQUIRE(table.phoned().size() == 1);
    CHECK_CONTAINS(table.phoned().back().message.own_text, "roll or double");
    table.answer("roll");
    REQUIRE(table.phoned().size() == 2);
    table.answer("1\nsay From the train");
    table.world.deliver_all();
    CHECK(table.bob.table(table.id).log.size() == length + 1);
    CHECK_CONTAINS(table.bob.notices(), "ann says: From the train");
    REQUIRE(table.bob.say(table.id, "leave"));
    table.world.deliver_all();
    CHECK_CONTAINS(table.phoned().back().message.own_text, "bob left the table");
}

TEST_CASE("a reply from my phone does nothing once I have moved, and its own mail is no reply") {
    WithPhone table;
    const Mail asked = table.phoned().back();
    mail::Message own = asked.message;
    own.automatic = false;
    table.ann.read({own});
    CHECK(table.phoned().size() == 1);
    table.move(table.ann);
    table.world.deliver_all();
    table.move(table.bob);
    table.world.deliver_all();
    const protocol::Id head = table.ann.table(table.id).state().head;
    table.ann.read({reply_to(asked, "resign")});
    CHECK(table.ann.table(table.id).state().head == head);
}

TEST_CASE("my phone is never asked for a play when there is none") {
    WithPhone table;
    const std::string id = table.begin({.rules = {.match_length = 99}, .chain_length = 2000}, 2);
    const auto has_danced = [&] {
        const auto play = last_play(table.ann.table(id), rules::Side::first);
        return play && play->play.empty();
    };
    while (!has_danced()) {
        const app::Turn turn = table.mover().turn(id);
        if (&table.mover() == &table.ann && turn.allows(rules::Verb::move))
            REQUIRE_FALSE(legal_plays(turn.position.board, turn.position.dice.value()).empty());
        REQUIRE(table.mover().say(id, table.world.plain_command(turn)));
        table.ann.read({});
        table.world.deliver_all();
    }
}

TEST_CASE("my phone rolls where the link is held, and is mailed the dice when they come") {
    WithPhone table;
    while (table.ann.table(table.id).state().phase != protocol::Phase::decide ||
           !table.ann.turn(table.id).is_mine) {
        REQUIRE(
            table.mover().say(table.id, table.world.plain_command(table.mover().turn(table.id))));
        table.world.deliver_all();
    }
    CHECK_CONTAINS(replace_all(table.phoned().back().message.own_text, "\n", " "),
                   "Your dice may have to wait for bob's computer");
    table.answer("roll");
    table.world.deliver_all();
    CHECK_CONTAINS(table.phoned().back().message.own_text, "ldb: You rolled");
}

TEST_CASE("a guest's wish about the cube holds at all their tables in an event") {
    Club club{1, 0, 3};
    const int moment = GENERATE(0, 1, 2);
    REQUIRE(club.create(club::Format::round_robin, kMatch));
    club.reply("g1", moment == 0 ? "accept, and always ask me" : "accept");
    if (moment == 1) {
        club.reply("g1", "Always ask me");
        CHECK_CONTAINS(club.mail_to("g1").back(), "your wish is noted");
    }
    for (const char* guest : {"g2", "g3"}) club.reply(guest, "accept");
    REQUIRE(club.command(club.director, "start"));
    const auto is_at_table = [&] { return contains(club.mail_to("g1").back(), "Score: "); };
    for (club.deliver(); moment == 2 && !is_at_table(); club.deliver()) club.sit();
    if (moment == 2) club.reply("g1", "always ask me");
    REQUIRE(club.play_out(2000));
    for (const std::string& id : club.view().table_ids) {
        const app::Table table = club.director.table(id);
        for (const rules::Side side : rules::kSides) {
            CHECK(
                table.asking_of(side) ==
                (table.name_of(side) == "g1" ? store::Asking::always : store::Asking::when_close));
        }
    }
}

TEST_CASE("stop from my phone ends its mail and not the table") {
    WithPhone table;
    table.answer("stop");
    CHECK(table.closure(table.ann) == app::Closure::open);
    table.move(table.ann);
    table.world.play(table.id, 12);
    CHECK(table.phoned().size() == 1);
}

TEST_CASE("an invitation that is accepted in words goes on with a guest, if the inviter says so") {
    Friends table;
    // With a key on record, the invitation names it.
    if (GENERATE(false, true)) table.begin(kMatch, 3);
    const std::string id = table.ann.invite(table.bob, kMatch);
    const Mail invitation = table.world.sent.back();
    CHECK_CONTAINS(test::refusal(table.ann.say(id, "guest")), "accepted by a plain reply");
    table.ann.read({invitation.message});
    CHECK_FALSE(contains(table.ann.notices(), "replied"));

    mail::Message reply = reply_to(invitation, "Sure, I'm in");
    reply.texts = {reply.own_text + "\n> " +
                   replace_all(invitation.message.own_text, "\n", "\n> ")};
    const std::size_t sent = table.world.sent.size();
    table.ann.read({reply});
    CHECK_CONTAINS(table.ann.notices(), "-do guest");
    CHECK(table.world.sent.size() == sent);
    REQUIRE(table.ann.say(id, "guest"));
    const app::Table seated = table.ann.table(*app::find_game(table.ann.client().database, id));
    CHECK(seated.their_seat() == app::kGuestSeat);
    CHECK(seated.terms() == kMatch);
    while (table.ann.turn(seated.row.id).is_mine)
        REQUIRE(
            table.ann.say(seated.row.id, table.world.plain_command(table.ann.turn(seated.row.id))));
    CHECK_CONTAINS(table.world.sent.back().message.own_text, "Long Distance Backgammon by mail");
}

}  // namespace
}  // namespace ldb::sim

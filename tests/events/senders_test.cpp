// Who may act for a guest, and whose words reach whom.

#include "app/play/invitations.h"
#include "base/format.h"
#include "events/club_checks.h"

namespace ldb::sim {
namespace {

using club::Format;
using test::refusal;

mail::Message reply_from(const std::string& sender, const Mail& mail, const std::string& words) {
    mail::Message reply = reply_to(mail, words);
    reply.from = sender + "@ldb.test";
    return reply;
}

// A cup of two guests, of whom `mover` has the opening roll to play.
struct GuestCup : Club {
    GuestCup() : Club{1, 0, 2} {
        begin(Format::knockout, kTimedGame);
        id = view().table_ids.at(0);
        const app::Table table = director.table(id);
        mover = table.name_of(table.state().writer());
        waiter = table.name_of(other(table.state().writer()));
        for (const Mail& mail : world.sent) {
            if (contains(mail.message.own_text, "your move")) turn = mail;
        }
    }
    int length() { return director.table(id).log.size(); }

    std::string id;
    std::string mover;
    std::string waiter;
    Mail turn;
};

TEST_CASE("a friend who is forwarded a mail can do nothing, and the director sees who wrote") {
    GuestCup cup;
    const int length = cup.length();
    const std::string words = GENERATE("Unsubscribe", "withdraw", "1", "away 10", "say boo");
    cup.director.read({reply_from("friend", cup.turn, words)});
    const Mail question = cup.world.sent.back();
    CHECK(question.to == cup.turn.to);
    CHECK_CONTAINS(question.message.own_text, "friend@ldb.test");
    CHECK_CONTAINS(cup.director.notices(), "friend@ldb.test, who is not known");
    // The old code confirms nothing, and the guest's no ends it.
    cup.director.read({reply_from("friend", cup.turn, "that was me"),
                       reply_from("friend", question, "Yes"), reply_to(question, "no"),
                       reply_from("friend", question, "that was me")});
    CHECK(cup.length() == length);
    CHECK(cup.director.table(cup.id).notes.empty());
    CHECK(first_result(cup.view()) == "open");
    CHECK(cup.world.sent.back().message.message_id == question.message.message_id);
}

TEST_CASE("a mail that hides its sender is a stranger's") {
    GuestCup cup;
    mail::Message reply = reply_to(cup.turn, "Unsubscribe");
    reply.from.clear();
    cup.director.read({reply});
    CHECK(first_result(cup.view()) == "open");
    CHECK_CONTAINS(cup.world.sent.back().message.own_text, "came from an unnamed sender");
}

TEST_CASE("a guest's move counts when it is sent in reply to the question about a stranger") {
    GuestCup cup;
    const int length = cup.length();
    cup.director.read({reply_from("friend", cup.turn, "Unsubscribe")});
    cup.director.read({reply_to(cup.world.sent.back(), "1")});
    CHECK(cup.length() == length + 1);
    CHECK(first_result(cup.view()) == "open");
}

TEST_CASE("a code that fits no table costs nobody their mail, and its words are shown") {
    Club club{1, 0, 2};
    REQUIRE(club.create(Format::knockout, kTimedGame));
    club.director.read({reply_to(club.last_mail_to("g1"), "accept"),
                        {.from = "g2@ldb.test",
                         .message_id = "stray",
                         .texts = {"Why is nothing happening?\n> [ldbturn aaaaaaaaaaaaaaaa]"},
                         .own_text = "Why is nothing happening?\n> [ldbturn aaaaaaaaaaaaaaaa]"}});
    CHECK(club.mail_to("g1").size() == 2);
    CHECK_CONTAINS(club.director.notices(), "They wrote: Why is nothing happening?");
}

TEST_CASE("other mail from an unknown address draws no answer, and is not the guest's words") {
    GuestCup cup;
    const std::size_t sent = cup.world.sent.size();
    for (const char* words : {"Your ticket is 4711", "24/1 24/2", "take"})
        cup.director.read({reply_from("desk", cup.turn, words)});
    CHECK(cup.world.sent.size() == sent);
    CHECK_CONTAINS(cup.director.notices(),
                   "desk@ldb.test, who is not known to be that player, wrote: Your");
    CHECK_FALSE(contains(cup.director.notices(), "the guest wrote"));
}

TEST_CASE("a stranger can cause only five questions a day") {
    GuestCup cup;
    const std::size_t sent = cup.world.sent.size();
    for (int count = 0; count < 20; ++count)
        cup.director.read({reply_from(fmt::format("s{}", count), cup.turn, "stop")});
    CHECK(cup.world.sent.size() == sent + 5);
}

TEST_CASE(
    "one tap from any address applies a held reply, as of when it came, and adds its sender") {
    GuestCup cup;
    const int length = cup.length();
    const rules::Side side = cup.director.table(cup.id).state().writer();
    cup.director.read({reply_from("phone", cup.turn, "1")});
    CHECK(cup.length() == length);
    mail::Message tap = reply_from("third", cup.world.sent.back(), "that was me");
    if (GENERATE(false, true)) {
        cup.wait(6);
        const std::string& notice = cup.last_mail_to(cup.mover).message.own_text;
        CHECK_CONTAINS(notice, "Final notice");
        CHECK_CONTAINS(notice, "A reply came from phone@ldb.test");
        tap.in_reply_to.clear();
        tap.texts.push_back(notice);
    }
    cup.director.read({tap});
    CHECK(cup.length() == length + 1);
    CHECK(cup.director.table(cup.id).clock.value().left[side] > kTimedGame.clock.reserve);
    cup.director.read({reply_from("phone", cup.turn, "withdraw")});
    CHECK(first_result(cup.view()) == cup.waiter + " by forfeit");
}

TEST_CASE("only what follows say reaches the opponent, and a signature is shown once") {
    GuestCup cup;
    cup.director.read({reply_to(cup.turn, "1\nsay Good luck\nWhen is the final?\nGus, 555 0199")});
    cup.director.read({reply_to(cup.turn, "Is there a prize?\nGus, 555 0199")});
    const std::string passed_on = join(cup.mail_to(cup.waiter), "");
    CHECK_CONTAINS(passed_on, "Good luck");
    CHECK_CONTAINS(passed_on, "begin a line with say");
    CHECK_FALSE(contains_any(passed_on, {"final?", "555", "prize"}));
    CHECK_CONTAINS(cup.director.notices(),
                   cup.mover + ": the guest wrote: When is the final?\nGus, 555 0199\n");
    CHECK(cup.director.notices().ends_with("the guest wrote: Is there a prize?\n"));
    CHECK(history_of(cup.director.table(cup.id)).conversation.size() == 1);
}

TEST_CASE("a reply is found by a link's one line, by quoted links, and by its References") {
    GuestCup cup;
    const int length = cup.length();
    const std::string token = cup.turn.message.message_id.substr(8, 16);
    mail::Message reply{.from = cup.turn.to, .message_id = "r", .own_text = "1\n"};
    SECTION("one line") {
        reply.own_text = fmt::format("1 say Nice roll [ldbturn {}] Gus, 555 0199", token);
    }
    SECTION("Exchange") {
        reply.own_text += "\n-----Original Message-----\nFrom: Dora\nSent: Friday\n\n";
        for (int count = 0; count < 120; ++count)
            reply.own_text +=
                fmt::format("13/8<mailto:d@ldb.test?subject=%5Bldbturn%20{}%5D>\n", token);
    }
    SECTION("Outlook.com") {
        reply.in_reply_to = "<replaced@ldb.test>";
        reply.references = fmt::format("<ldbturn.{}@ldb.invalid> <replaced@ldb.test>", token);
    }
    reply.texts = {reply.own_text};
    cup.director.read({reply});
    REQUIRE(cup.length() == length + 1);
    CHECK(cup.director.table(cup.id).log.last().packet->remarks.say ==
          (contains(reply.own_text, "say") ? "Nice roll" : ""));
}

TEST_CASE("a friend's no thanks declines nothing, and whoever has declined can still accept") {
    Club club{1, 0, 3};
    REQUIRE(club.create(Format::knockout, kTimedGame));
    const Mail invitation = club.last_mail_to("g1");
    club.director.read({reply_from("friend", invitation, "No thanks")});
    CHECK(club.view().declined.empty());
    club.director.read({reply_to(invitation, "decline")});
    CHECK(club.view().declined.size() == 1);
    club.director.read({reply_to(invitation, "accept")});
    CHECK_CONTAINS(club.mail_to("g1").back(), "you are in");

    club.reply("g2", "accept");
    REQUIRE(club.command(club.director, "withdraw g3"));
    club.reply("g3", "accept");
    CHECK_CONTAINS(club.mail_to("g3").back(), "you are withdrawn");
    CHECK(club.view().event.entrants.size() == 2);
}

TEST_CASE("a guest who has declined a host and then accepts is told why not, and so is the host") {
    Club club{1, 0, 1};
    REQUIRE(start_table(club.director.client(), {"g1@ldb.test", app::kGuestSeat, kTimedGame}));
    club.director.send();
    for (const char* words : {"decline", "accept"}) club.reply("g1", words);
    CHECK_CONTAINS(club.mail_to("g1").back(), "You had declined");
    CHECK_CONTAINS(club.director.notices(), "accepted after declining");
}

TEST_CASE("an ldb with another address enters only on the director's word") {
    Club club{1, 0, 2};
    REQUIRE(club.create(Format::knockout, kTimedGame));
    club.admit("other");
    Player& other = club.world.players.back();
    const Mail invitation = club.last_mail_to("g1");
    other.read({invitation.message});
    REQUIRE(club.command(other, "accept"));
    club.deliver();
    CHECK(club.view().event.entrants.empty());
    CHECK_CONTAINS(club.director.notices(), "another address, other@ldb.test");

    const bool is_theirs = GENERATE(false, true);
    if (is_theirs) {
        REQUIRE(club.command(club.director, "accept g1"));
    } else {
        club.director.read({reply_to(invitation, "accept")});
    }
    club.reply("g2", "accept");
    REQUIRE(club.command(club.director, "start"));
    REQUIRE(club.play_out(300));
    CHECK(club.view().event.pairings.at(0).outcome.value().decision == club::Decision::played);
    CHECK(other.has(club.view().table_ids.at(0)) == is_theirs);
}

TEST_CASE("a name that fits two is refused with both, and namesakes keep their labels") {
    Club club{1, 0, 0};
    const club::Listed julia{1, "Julia Mark", "mark@ldb.test"};
    const club::Listed first{2, "Mark Taylor", "mt@ldb.test"};
    const club::Listed second{3, "Mark Taylor", "taylor@ldb.test"};
    app::Client& client = club.director.client();
    REQUIRE(create_event(client, {kEvent, Format::ladder, {}, {julia, first, second}}));
    CHECK_CONTAINS(refusal(club.command(club.director, "withdraw Mark")),
                   "could be Julia Mark, Mark Taylor or Mark Taylor 2");
    CHECK_CONTAINS(refusal(club.command(club.director, "withdraw Mark Taylor")),
                   "could be Mark Taylor 1 or Mark Taylor 2");
    REQUIRE(club.command(club.director, "withdraw mark taylor 1"));
    CHECK(club.view().unanswered == std::vector<std::string>{"Julia Mark", "Mark Taylor 2"});
    REQUIRE(create_event(client, {"Winter", Format::ladder, {}, {second, first}}));
    CHECK(view_of(client, *find_event(client, "Winter")).unanswered ==
          std::vector<std::string>{"Mark Taylor 2", "Mark Taylor"});
}

}  // namespace
}  // namespace ldb::sim

// Events from the invitations to a winner.

#include "app/club/views.h"
#include "app/play/actions.h"
#include "app/table/listing.h"
#include "base/format.h"
#include "events/club_checks.h"

namespace ldb::sim {
namespace {

using club::Format;
using test::refusal;

std::vector<app::Listed> list_of(Player& player) {
    return list_tables(player.client().database, player.settings, player.client().now());
}

// Every result that was played is the one in the logs of its players.
void check_results_against_logs(Club& club) {
    const club::EventView view = club.view();
    for (std::size_t at = 0; at < view.table_ids.size(); ++at) {
        const auto& outcome = view.event.pairings[at].outcome;
        REQUIRE(outcome);
        for (Player& player : club.world.players) {
            if (outcome->decision != club::Decision::played || !player.has(view.table_ids[at]))
                continue;
            const app::Table table = player.table(view.table_ids[at]);
            if (table.state().phase != protocol::Phase::over) continue;
            CHECK(table.state().seats[table.log.results().back().outcome.winner].player.name ==
                  name_of_entrant(view, outcome->winner));
        }
    }
}

TEST_CASE("members, guests and the director play a round robin with nothing done but the start") {
    Club club{1, 2, 2};
    club.begin(Format::round_robin, kTimedMatch, {"dora"});
    REQUIRE(club.play_out(600));
    const club::EventView view = club.view();
    REQUIRE(view.event.pairings.size() == 10);
    for (const club::Pairing& pairing : view.event.pairings) {
        INFO(words::describe_tables(view));
        CHECK(pairing.outcome.value().decision == club::Decision::played);
        CHECK(std::max(pairing.first_score, pairing.second_score) >= 3);
    }
    check_results_against_logs(club);
    const std::string winner = name_of_entrant(view, winner_of(view.event).value());
    for (const int number : {1, 2}) {
        club::EventView theirs = club.view(club.member(number));
        theirs.me = view.me;
        CHECK(words::describe_standings(theirs) == words::describe_standings(view));
        CHECK(words::describe_tables(theirs) == words::describe_tables(view));
        CHECK(list_of(club.member(number)).size() == 4);
        CHECK_CONTAINS(club.member(number).notices(), "the winner is " + winner);
        CHECK_FALSE(contains(club.member(number).notices(), "which is not here"));
    }
    CHECK_CONTAINS(club.mail_to("g1").back(), "won by " + winner);
    CHECK(list_of(club.director).size() == 4);
    CHECK(app::rating_list(club.director.client()).size() == 5);
    for (const std::string& text : club.mail_to("g1")) CHECK_FALSE(contains(text, "@ldb.test"));
}

TEST_CASE("events finish under lost, repeated and late mail, silence and a withdrawal") {
    // Each seed is a whole event.
    for (const unsigned seed : seeds(4)) {
        CAPTURE(seed);
        Club club{seed, 3, 2};
        club.faults = {10, 10, 10};
        club.begin(seed % 2 == 0 ? Format::knockout : Format::round_robin, kTimedGame);
        for (int count = club.world.below(8); count > 0; --count) club.step();
        club.silent = {seed % 4 < 2 ? "m1" : "g1"};
        std::ignore = club.command(club.director, "withdraw m2");
        REQUIRE(club.play_out(2000));
        check_results_against_logs(club);
        CHECK(name_of_entrant(club.view(), winner_of(club.view().event).value()) != "m2");
    }
}

TEST_CASE("an invitation is a row that takes accept or decline, and silence draws no more mail") {
    Club club{1, 3, 2};
    REQUIRE(*club.create(Format::round_robin, kTimedGame) == 5);
    club.deliver();
    const std::vector<app::Listed> rows = list_of(club.member(1));
    REQUIRE(rows.size() == 1);
    CHECK_CONTAINS(describe(rows[0].situation),
                   "invites you: the round robin Spring Cup, single game");
    CHECK_CONTAINS(club.member(1).notices(), "comments included");
    REQUIRE(club.member(1).say(rows[0].id, "accept"));
    REQUIRE(club.member(2).say(list_of(club.member(2)).at(0).id, "decline"));
    club.deliver();
    CHECK_CONTAINS(refusal(club.command(club.director, "start")), "only one has accepted");
    club.reply("g2", "What time does it start?");
    CHECK_CONTAINS(club.director.notices(), "g2 says: What time");
    club.reply("g1", "I'm in!");
    CHECK(club.view().declined == std::vector<std::string>{"m2"});
    CHECK(club.view().unanswered == std::vector<std::string>{"m3", "g2"});
    REQUIRE(club.command(club.director, "start"));
    club.wait(40);
    for (const char* name : {"m2", "m3", "g2"}) CHECK(club.mail_to(name).size() == 1);
    CHECK_CONTAINS(club.mail_to("g2").at(0), "trust a game server");
    CHECK(club.view().event.entrants.size() == 2);
}

TEST_CASE(
    "an acceptance that is lost is sent again, and one that is late does not play unless added") {
    Club club{1, 3, 0};
    REQUIRE(club.create(Format::round_robin, kTimedGame));
    club.silent = {"m3"};
    club.deliver();
    club.sit();
    club.world.in_flight.clear();
    club.wait(2);
    REQUIRE(club.command(club.director, "start"));
    club.silent.clear();
    club.step();
    club.deliver();
    CHECK_CONTAINS(club.member(3).notices(), "does not play");
    CHECK(club.view().event.entrants.size() == 2);
    CHECK(*club.command(club.director, "add m3@ldb.test") == "m3 now plays.");
    REQUIRE(club.play_out(600));
    CHECK(club.view().event.pairings.size() == 3);
}

TEST_CASE("a guest's mail about a cup begins with what has become of them") {
    Club club{1, 0, 3};
    club.begin(Format::knockout, kTimedGame);
    const auto news_for = [&](const std::string& guest) { return join(club.mail_to(guest), ""); };
    CHECK_CONTAINS(club.mail_to("g1").front(), "There is a clock");
    CHECK_CONTAINS(news_for("g1"), "ldb: Spring Cup: you have a bye");
    CHECK_FALSE(contains(news_for("g2"), "a bye"));
    REQUIRE(club.command(club.director, "record g2 beat g3 1-0"));
    CHECK_CONTAINS(news_for("g3"), "ldb: Spring Cup: you are out");
    REQUIRE(club.command(club.director, "record g2 beat g1 1-0"));
    CHECK_CONTAINS(news_for("g2"), "ldb: Spring Cup: you won the cup");
    CHECK_CONTAINS(news_for("g1"), "ldb: Spring Cup: won by g2");
}

TEST_CASE("in a ladder members and guests challenge, and a newcomer joins at the foot") {
    Club club{1, 2, 1};
    club.begin(Format::ladder, kTimedGame);
    club.deliver();
    REQUIRE(club.command(club.member(2), "challenge M1"));
    club.world.in_flight.clear();
    club.wait(2);
    club.reply("g1", "Challenge m2");
    REQUIRE(club.view().event.pairings.size() == 2);
    REQUIRE(club.command(club.member(1), "challenge m2"));
    club.reply("g1", "challenge m1@ldb.test");
    club.deliver();
    CHECK_CONTAINS(club.member(1).notices(), "you are already playing m2");
    CHECK_CONTAINS(join(club.mail_to("g1"), ""), "nobody there is called");
    CHECK(club.view().event.pairings.size() == 2);
    CHECK_CONTAINS(refusal(club.command(club.director, "close")), "2 tables in play");
    CHECK_CONTAINS(refusal(club.command(club.member(1), "close")), "only the director");

    REQUIRE(club.command(club.director, "add New Comer <new@ldb.test>"));
    club.reply("new", "accept");
    CHECK(name_of_entrant(club.view(), standings(club.view().event).back().entrant) == "New Comer");
    REQUIRE(
        club.command(club.director, fmt::format("award {:.8} m2", club.view().table_ids.at(0))));
    CHECK(name_of_entrant(club.view(), standings(club.view().event).front().entrant) == "m2");
    club.deliver();
    CHECK(list_of(club.member(1)).at(0).situation.stage == app::Stage::awarded_to_them);
    REQUIRE(club.command(club.member(2), "withdraw"));
    club.deliver();
    CHECK_CONTAINS(replace_all(join(club.mail_to("g1"), ""), "\n", " "),
                   "The director has ended the table.");
    REQUIRE(club.command(club.director, "close"));
    CHECK(is_over(club.view().event));
}

TEST_CASE("a guest who says stop is withdrawn and gets no more mail") {
    Club club{1, 1, 2};
    club.begin(Format::round_robin, kTimedGame);
    club.step();
    club.step();
    club.deliver();
    club.reply("g2", "stop");
    const std::size_t sent = club.mail_to("g2").size();
    REQUIRE(say_to_event(club.director.client(), kEvent, "Prizes <b>on Sunday</b>"));
    REQUIRE(club.play_out(600));
    CHECK(club.mail_to("g2").size() == sent);
    CHECK_CONTAINS(join(club.mail_to("g1"), ""), "Prizes <b>on Sunday</b>");
    CHECK_CONTAINS(club.member(1).notices(), "Prizes <b>on Sunday</b>");
    CHECK(club.view().event.entrants.back().has_withdrawn);
}

TEST_CASE("someone who has declined can be asked again, unless they said stop") {
    Club club{1, 1, 2};
    REQUIRE(club.create(Format::ladder, kTimedGame));
    club.deliver();
    REQUIRE(club.command(club.member(1), "decline"));
    club.reply("g1", "No thanks");
    club.reply("g2", "stop");
    club.deliver();
    CHECK(club.view().declined.size() == 3);
    CHECK(club.mails_from_director() == 3);
    CHECK_CONTAINS(refusal(club.command(club.director, "add g2")), "no more mail");
    for (const char* command : {"add m1", "add g1"}) REQUIRE(club.command(club.director, command));
    club.deliver();
    REQUIRE(club.command(club.member(1), "accept"));
    club.reply("g1", "accept");
    club.deliver();
    CHECK(club.view().event.entrants.size() == 2);
}

TEST_CASE("a director cannot move or speak for a guest, whose standings have whole names") {
    Club club{1, 0, 1};
    REQUIRE(club.create(Format::round_robin, kTimedGame, {"maximiliane-charlotte"}));
    for (const char* guest : {"g1", "maximiliane-charlotte"}) club.reply(guest, "accept");
    REQUIRE(club.command(club.director, "start"));
    const std::string id = club.view().table_ids.at(0);
    CHECK_CONTAINS(refusal(club.director.say(id, "leave")), "you hold that table for others");
    CHECK_CONTAINS(refusal(chat(club.director.client(), id, "hi")),
                   "you hold that table for others");
    CHECK_CONTAINS(club.mail_to("g1").back(), "You are playing maximiliane-charlotte.");
    CHECK_CONTAINS(club.mail_to("g1").back(), "maximiliane-charlotte  0    0     1500");
}

TEST_CASE("withdraw needs the whole word, with nothing that could reverse it") {
    Club club{1, 0, 3};
    club.begin(Format::ladder, kTimedGame);
    for (const char* words : {"Withdraw\nmy double please", "withd", "withdraw?"})
        club.reply("g1", words);
    CHECK_FALSE(club.view().event.entrants.front().has_withdrawn);
    club.reply("g1", "Withdraw");
    CHECK(club.view().event.entrants.front().has_withdrawn);
}

TEST_CASE("a member cannot flood another by challenging and leaving") {
    Club club{1, 2, 0};
    club.begin(Format::ladder, kTimedGame);
    club.deliver();
    REQUIRE(club.command(club.member(2), "challenge m1"));
    club.deliver();
    REQUIRE(club.member(2).say(club.view().table_ids.at(0), "leave"));
    club.deliver();
    CHECK(first_result(club.view()) == "m1 by forfeit");
    REQUIRE(club.command(club.member(2), "challenge m1"));
    club.deliver();
    CHECK(club.view().event.pairings.size() == 1);
    CHECK_CONTAINS(club.member(2).notices(), "must wait 7 days");
}

TEST_CASE("either guest of a table with no clock is reminded once") {
    Club club{GENERATE(1U, 2U, 3U), 0, 2};
    club.begin(Format::knockout, {});
    club.wait(30);
    std::vector<std::string> mails = club.mail_to("g1");
    for (std::string& text : club.mail_to("g2")) mails.push_back(std::move(text));
    CHECK(std::ranges::count_if(
              mails, [](const std::string& text) { return contains(text, "A reminder"); }) == 1);
}

TEST_CASE("a bad or repeated entrant is named by line, and nothing is sent") {
    Club club{1, 1, 0};
    const std::string faults = refusal(create_event(
        club.director.client(), {kEvent,
                                 Format::knockout,
                                 {},
                                 {{1, "", "a@ldb.test"}, {2, "", "nobody"}, {4, "", "A@ldb.test"}},
                                 "list"}));
    CHECK_CONTAINS(faults, "list:2: \"nobody\" is neither an address nor an alias");
    CHECK_CONTAINS(faults, "list:4: A@ldb.test is on line 1 too");
    club.director.send();
    CHECK(club.world.sent.empty());
    CHECK(app::views_of_events(club.director.client()).empty());
}

TEST_CASE("the quota holds back standings and invitations before moves, and loses nothing") {
    Club club{1, 0, 12};
    club.director.settings.quota = 10;
    club.director.restart();
    REQUIRE(club.create(Format::knockout, {}));
    CHECK(club.mails_from_director() == 8);
    for (const char* guest : {"g1", "g2", "g3"}) club.reply(guest, "accept");
    CHECK(club.mails_from_director() == 10);
    REQUIRE(club.command(club.director, "start"));
    club.world.now += app::kDay + app::kHour;
    club.director.send();
    CHECK(club.mails_from_director() == 18);
    CHECK_CONTAINS(
        club.world.sent.at(10).message.own_text + club.world.sent.at(11).message.own_text,
        "your move");
    REQUIRE(club.play_out(600));
    for (std::size_t at = 10; at < club.world.sent.size(); ++at)
        CHECK(club.world.sent[at].sent_at >= club.world.sent[at - 10].sent_at + app::kDay);
}

}  // namespace
}  // namespace ldb::sim

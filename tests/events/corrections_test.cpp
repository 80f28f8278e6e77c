// A director puts results right, and everyone whom that touches is told.

#include "app/club/views.h"
#include "app/table/ending.h"
#include "base/format.h"
#include "events/club_checks.h"

namespace ldb::sim {
namespace {

using app::kDay;
using club::Format;
using test::refusal;

std::string places_and_ratings(Club& club) {
    return words::describe_standings(club.view()) +
           words::describe_ratings(app::rating_list(club.director.client()));
}

// The winner and the loser of that table of the view.
std::pair<std::string, std::string> players_of(const club::EventView& view, std::size_t at) {
    const club::Pairing& pairing = view.event.pairings.at(at);
    const int winner = pairing.outcome.value().winner;
    return {name_of_entrant(view, winner),
            name_of_entrant(view, pairing.first + pairing.second - winner)};
}

void check_members_agree(Club& club, int members) {
    club.deliver();
    for (int number = 1; number <= members; ++number) {
        CHECK(words::describe_standings(club.view(club.member(number))) ==
              words::describe_standings(club.view()));
    }
}

TEST_CASE("a replaced result changes places and ratings for all, and its reverse restores them") {
    Club club{1, 2, 2};
    club.begin(Format::round_robin, kTimedMatch);
    REQUIRE(club.play_out(600));
    const std::string before = places_and_ratings(club);
    const club::EventView view = club.view();
    for (std::size_t at = 0; at < view.table_ids.size(); ++at) {
        const auto [winner, loser] = players_of(view, at);
        const std::string& id = view.table_ids[at];
        CHECK_CONTAINS(refusal(club.command(club.director, fmt::format("award {} {}", id, winner))),
                       "has won it already");
        REQUIRE(club.command(club.director, fmt::format("award {} {}", id, loser)));
        CHECK(places_and_ratings(club) != before);
        check_members_agree(club, 2);
        if (loser.starts_with('g'))
            CHECK_CONTAINS(join(club.mail_to(loser), ""),
                           fmt::format("You beat {} (awarded)", winner));
        REQUIRE(club.command(club.director, fmt::format("award {} {}", id, winner)));
        CHECK(places_and_ratings(club) == before);
    }
    check_members_agree(club, 2);
}

TEST_CASE("a match played over the board ends its table, is rated, and needs a possible score") {
    Club club{1, 1, 3};
    club.at_once = 1;
    club.begin(Format::round_robin, kTimedMatch);
    club.deliver();
    const club::EventView view = club.view();
    const std::string& id = view.table_ids.at(0);
    const std::string first = name_of_entrant(view, view.event.pairings.at(0).first);
    const std::size_t sent = club.world.sent.size();
    for (const auto& [score, cause] : {std::pair{"1-3", "their score first"},
                                       {"2-1", "not the end of a match to 3"},
                                       {"4-3", "not the end"},
                                       {"", "end with the score"}}) {
        CHECK_CONTAINS(
            refusal(club.command(club.director, fmt::format("record {} {} {}", id, first, score))),
            cause);
    }
    CHECK(club.world.sent.size() == sent);
    REQUIRE(club.command(club.director, fmt::format("record {:.8} {} 4-2", id, first)));
    CHECK(first_result(club.view()) == first + " recorded");
    CHECK(club.view().event.pairings.at(0).first_score == 3);
    CHECK(club.view().ratings.at(view.event.pairings.at(0).first).experience == 3);
    CHECK(closure_of(club.director.client(), club.director.table(id)) == app::Closure::ruled);
    // These two have not been paired yet.
    REQUIRE(club.command(club.director, "record g1 beat m1 3-0"));
    CHECK_CONTAINS(join(club.mail_to("g1"), ""), "You beat m1 (3-0).");
    REQUIRE(club.play_out(600));
    CHECK(club.view().event.pairings.size() == 6);
    check_members_agree(club, 1);
}

TEST_CASE("a table that was lost on time or by leaving goes on from where it stood") {
    const int members = GENERATE(0, 1, 2);
    const bool by_leaving = members > 0 && GENERATE(false, true);
    Club club{1, members, 2 - members};
    club.style = [&](const app::Turn& turn) { return club.world.plain_command(turn); };
    club.begin(Format::knockout, kTimedGame);
    for (int count = 0; count < 4; ++count) club.step();
    club.deliver();
    const std::string id = club.view().table_ids.at(0);
    Player& keeper = members == 0 ? club.director : club.member(1);
    const protocol::Id head = keeper.table(id).state().head;
    if (by_leaving) REQUIRE(keeper.say(id, "leave"));
    club.wait(by_leaving ? 10 : 20);
    CHECK_CONTAINS(first_result(club.view()), by_leaving ? "by forfeit" : "on time");

    REQUIRE(club.command(club.director, "void " + id));
    club.wait(2);
    CHECK(first_result(club.view()) == "open");
    CHECK(closure_of(keeper.client(), keeper.table(id)) == app::Closure::open);
    CHECK(keeper.table(id).state().head == head);
    REQUIRE(club.play_out(600));
    CHECK(club.view().table_ids == std::vector{id});
    CHECK(club.view().event.pairings.at(0).outcome.value().decision == club::Decision::played);
    if (members < 2) CHECK_CONTAINS(club.mail_to("g1").back(), "won by");
}

TEST_CASE("a win on time that was replaced comes back as it was, and can still be taken away") {
    Club club{1, 0, 2};
    club.begin(Format::knockout, kTimedMatch);
    club.wait(20);
    REQUIRE(contains(first_result(club.view()), "on time"));
    const std::string before = first_result(club.view()) + places_and_ratings(club);
    const std::string id = club.view().table_ids.at(0);
    const auto [winner, loser] = players_of(club.view(), 0);
    const std::string mistake = GENERATE("record {} {} 3-0", "award {} {}");
    REQUIRE(club.command(club.director, fmt::format(fmt::runtime(mistake), id, loser)));
    CHECK_CONTAINS(join(club.mail_to(winner), ""), "now the result that counts");
    REQUIRE(club.command(club.director, fmt::format("award {} {}", id, winner)));
    CHECK(first_result(club.view()) + places_and_ratings(club) == before);
    REQUIRE(club.command(club.director, "void " + id));
    CHECK(club.view().table_ids == std::vector{id});
}

TEST_CASE("any other result that is taken away is played anew, at a new table") {
    const int members = GENERATE(0, 1, 2);
    Club club{1, members, 2 - members};
    club.begin(Format::knockout, kTimedGame);
    club.deliver();
    const std::string id = club.view().table_ids.at(0);
    CHECK_CONTAINS(refusal(club.command(club.director, "void " + id)), "has no result");
    REQUIRE(club.play_out(600));
    REQUIRE(club.command(club.director, "void " + id));
    CHECK(first_result(club.view()) == "open");
    CHECK(club.view().ratings.at(1).experience == 0);
    if (members < 2) CHECK_CONTAINS(join(club.mail_to("g1"), ""), "is played anew");
    REQUIRE(club.play_out(600));
    REQUIRE(club.view().table_ids.size() == 1);
    CHECK(club.view().table_ids.at(0) != id);
    CHECK(club.view().event.pairings.at(0).outcome.value().decision == club::Decision::played);
    check_members_agree(club, members);
}

TEST_CASE("a correction that later rounds rest on says what it would undo, and needs force") {
    Club club{1, 2, 2};
    club.begin(Format::knockout, kTimedGame);
    REQUIRE(club.play_out(600));
    const std::string before = places_and_ratings(club);
    const club::EventView view = club.view();
    const auto [winner, loser] = players_of(view, 0);
    const auto [champion, runner_up] = players_of(view, 2);
    const std::size_t sent = club.world.sent.size();
    const std::string award = fmt::format("award {} ", view.table_ids[0]);
    CHECK_CONTAINS(
        refusal(club.command(club.director, award + loser)),
        fmt::format("would undo {}'s win over {}. To do so, add -force", champion, runner_up));
    CHECK(places_and_ratings(club) == before);
    CHECK(club.world.sent.size() == sent);

    REQUIRE(club.command(club.director, award + loser, app::Force::yes));
    CHECK_FALSE(is_over(club.view().event));
    if (GENERATE(false, true)) REQUIRE(club.play_out(600));
    REQUIRE(club.command(club.director, award + winner, app::Force::yes));
    CHECK(places_and_ratings(club) == before);
    check_members_agree(club, 2);
}

TEST_CASE("a withdrawal is undone with its forfeits, and a stop only with force") {
    const std::string way = GENERATE("by the director", "by a member", "stop");
    const std::string who = way == "by a member" ? "m1" : "g1";
    Club club{1, 2, 2};
    club.at_once = 1;
    club.begin(Format::round_robin, kTimedGame);
    club.step();
    club.deliver();
    CHECK_CONTAINS(refusal(club.command(club.director, "reinstate " + who)), "has not withdrawn");
    if (way == "by the director") REQUIRE(club.command(club.director, "withdraw g1"));
    if (way == "by a member") REQUIRE(club.command(club.member(1), "withdraw"));
    if (way == "stop") club.reply("g1", "stop");
    club.wait(1);
    CHECK_CONTAINS(words::describe_tables(club.view()), "by forfeit");
    if (way == "stop")
        CHECK_CONTAINS(refusal(club.command(club.director, "reinstate g1")), "no more mail");
    REQUIRE(club.command(club.director, "reinstate " + who,
                         way == "stop" ? app::Force::yes : app::Force::no));
    CHECK_CONTAINS(join(club.mail_to(who), ""), "you are back in");
    REQUIRE(club.play_out(900));
    REQUIRE(club.view().event.pairings.size() == 6);
    for (const club::Pairing& pairing : club.view().event.pairings)
        CHECK(pairing.outcome.value().decision == club::Decision::played);
    check_members_agree(club, 2);
}

TEST_CASE("a member's move that was in the mailbox in time undoes the ruling") {
    Duel duel;
    Player& late = duel.mover();
    duel.wait(8);
    REQUIRE(late.say(duel.id, duel.world.plain_command(late.turn(duel.id))));
    // It is filed where nothing reads it, and the opponent never gets it.
    std::vector<mail::Message> misfiled;
    for (Mail& mail : std::exchange(duel.world.in_flight, {})) {
        mail.message.arrived = duel.world.now;
        if (mail.to == duel.director.address()) misfiled.push_back(mail.message);
    }
    duel.silent = {late.settings.my_name};
    duel.wait(5);
    CHECK_CONTAINS(first_result(duel.view()), "on time");
    duel.director.read(misfiled);
    CHECK(first_result(duel.view()) == "open");
    duel.silent.clear();
    REQUIRE(duel.play_out(600));
    CHECK(duel.view().event.pairings.at(0).outcome.value().decision == club::Decision::played);
}

TEST_CASE("a table that was not yet accepted goes on with no more time than it had") {
    Club club{1, 1, 1};
    club.begin(Format::round_robin, kTimedGame, {"dora"});
    for (const char* words : {"withdraw m1", "reinstate m1"})
        REQUIRE(club.command(club.director, words));
    club.deliver();
    const club::EventView view = club.view();
    REQUIRE(view.waits.size() == 3);
    for (const auto& [place, wait] : view.waits) CHECK(wait.deadline < view.now + 10 * app::kDay);
}

TEST_CASE("a recorded result that is awarded to the other player takes its score along") {
    Club club{1, 0, 2};
    club.begin(Format::knockout, {.rules = {.match_length = 5}});
    REQUIRE(club.command(club.director, "record g1 beat g2 5-3"));
    CHECK_CONTAINS(join(club.mail_to("g2"), ""), "ldb: g1 won the match, 5-3");
    CHECK(refusal(club.command(club.director, "record g1 beat g2 5-3")) ==
          "that is its result already");
    CHECK(refusal(club.command(club.director, "record g1 beat g2 8-3")) ==
          "that is its result already");
    const std::size_t sent = club.mail_to("g1").size();
    REQUIRE(club.command(club.director, "record g1 beat g2 5-2"));
    CHECK(club.mail_to("g1").size() == sent + 1);
    REQUIRE(club.command(club.director, "record g1 beat g2 5-3"));
    REQUIRE(club.command(club.director, fmt::format("award {} g2", club.view().table_ids.at(0))));
    CHECK_CONTAINS(words::describe_tables(club.view()), "g2  beat  g1  5-3  recorded");
}

TEST_CASE("the director enters someone who said yes in their own words, and can reopen a ladder") {
    Club club{1, 0, 2};
    REQUIRE(club.create(Format::ladder, kTimedGame));
    club.reply("g1", "accept");
    club.reply("g2", "Put my name down, and tell me when it begins");
    REQUIRE(club.view().unanswered == std::vector<std::string>{"g2"});
    REQUIRE(club.command(club.director, "accept g2"));
    CHECK_CONTAINS(club.mail_to("g2").back(), "you are in");
    for (const char* words : {"start", "close", "reopen"})
        REQUIRE(club.command(club.director, words));
    club.reply("g2", "challenge g1");
    CHECK(first_result(club.view()) == "open");
}

TEST_CASE("the director sees who is waited for, the slowest table first") {
    Club club{1, 2, 2};
    club.at_once = 1;
    club.style = [&](const app::Turn& turn) { return club.world.plain_command(turn); };
    club.begin(Format::knockout, {.rules = {.match_length = 25}, .clock = {20 * kDay, kDay}});
    const std::string slow = GENERATE("m1", "g1");
    for (int count = 0; count < 3; ++count) club.step();
    club.silent = {slow};
    for (int count = 0; count < 40; ++count) club.step();
    const club::EventView view = club.view();
    std::vector<club::TableRow> rows = table_rows(view);
    put_slowest_first(rows, view.now);
    const club::Wait wait = rows.at(0).wait.value();
    CHECK(name_of_entrant(view, wait.entrant) == slow);
    CHECK(view.now - wait.since > 4 * kDay);
    CHECK(wait.deadline > view.now + 10 * kDay);
    CHECK_CONTAINS(words::describe_membership(club.view(club.member(2))), "5 days");
}

TEST_CASE("the director sees the time of a member who has not yet accepted their table") {
    Club club{1, 1, 1};
    club.begin(Format::knockout, kTimedGame);
    club.silent = {"m1"};
    club.world.in_flight.clear();
    const club::Wait wait = club.view().waits.at(0);
    CHECK(name_of_entrant(club.view(), wait.entrant) == "m1");
    CHECK(wait.deadline > club.world.now);
}

TEST_CASE("a table between two members shows as slow from their report") {
    Duel duel;
    const std::string slow = duel.mover().settings.my_name;
    duel.silent = {slow};
    duel.wait(4);
    const club::Wait wait = duel.view().waits.at(0);
    CHECK(name_of_entrant(duel.view(), wait.entrant) == slow);
    CHECK(known_wait(wait, duel.world.now) == 4 * kDay);
    duel.silent.clear();
    duel.move(duel.mover());
    duel.deliver();
    CHECK(known_wait(duel.view().waits.at(0), duel.world.now) == 0);
}

}  // namespace
}  // namespace ldb::sim

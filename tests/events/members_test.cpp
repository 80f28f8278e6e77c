// A club's members, across its events.

#include "app/club/member_commands.h"
#include "app/club/views.h"
#include "app/play/invitations.h"
#include "base/format.h"
#include "events/club_checks.h"
#include "store/club.h"

namespace ldb::sim {
namespace {

using club::Format;
using test::refusal;

Result<std::string> command_member(Club& club, const std::string& who, const std::string& words,
                                   app::Force force = app::Force::no) {
    auto done = app::command_member(club.director.client(), who, words, force);
    club.director.send();
    return done;
}

std::string members_of(Player& director) {
    return words::describe_members(app::views_of_members(director.client()));
}

// The tables of the game file in which some value holds that text.
std::string places_with(Player& player, const std::string& text) {
    store::Database& database = player.client().database;
    std::string places;
    for (const auto& table :
         database.column<std::string>("SELECT name FROM sqlite_schema WHERE type = 'table'")) {
        for (const auto& column :
             database.column<std::string>("SELECT name FROM pragma_table_info(?)", table)) {
            if (database.value<bool>(
                    fmt::format("SELECT 1 FROM {} WHERE instr(CAST(\"{}\" AS BLOB), ?)", table,
                                column),
                    store::Blob{text}))
                places += fmt::format("{}.{} ", table, column);
        }
    }
    return places;
}

TEST_CASE("a new name shows in the standings, in mail and at the members', and play goes on") {
    Club club{1, 1, 2};
    club.begin(Format::round_robin, kTimedMatch);
    club.step();
    CHECK_CONTAINS(refusal(command_member(club, "g1", "rename G2")), "another member is called");
    CHECK_CONTAINS(refusal(command_member(club, "g1", "rename gus@ldb.test")), "no @");
    REQUIRE(command_member(club, "g1", "rename Gus Grey"));
    const std::size_t had = club.mail_to("g2").size();
    REQUIRE(club.play_out(600));
    const std::vector<std::string> mails = club.mail_to("g2");
    const std::string later =
        join({mails.begin() + static_cast<std::ptrdiff_t>(had), mails.end()}, "");
    CHECK_CONTAINS(later, "Gus Grey rolled");
    CHECK_FALSE(contains(later, "g1 "));
    CHECK_CONTAINS(words::describe_standings(club.view(club.member(1))), "Gus Grey");
    for (const club::Pairing& pairing : club.view().event.pairings)
        CHECK(pairing.outcome.value().decision == club::Decision::played);
}

TEST_CASE("a new address gets the turn that waits, or the invitation") {
    Club club{1, 0, 3};
    REQUIRE(club.create(Format::knockout, kTimedGame));
    for (const char* guest : {"g1", "g2"}) club.reply(guest, "accept");
    CHECK_CONTAINS(refusal(command_member(club, "g3", "address g1@ldb.test")),
                   "g1 has that address");
    REQUIRE(command_member(club, "g3", "address right@ldb.test"));
    CHECK_CONTAINS(club.mail_to("right").at(0), "invites you");
    REQUIRE(club.command(club.director, "start"));
    const club::EventView view = club.view();
    const std::string mover = name_of_entrant(view, view.waits.at(0).entrant);
    REQUIRE(command_member(club, mover, "address moved@ldb.test"));
    CHECK_CONTAINS(club.mail_to("moved").at(0), "your move");
    club.reply("moved", "1");
    CHECK(name_of_entrant(view, club.view().waits.at(0).entrant) != mover);
    CHECK_CONTAINS(members_of(club.director), "moved@ldb.test");
}

TEST_CASE("a known name at a new address is pointed out, and a merger gives one rating") {
    Club club{1, 0, 2};
    club.begin(Format::knockout, kTimedGame);
    REQUIRE(club.play_out(600));
    app::Client& client = club.director.client();
    app::EventPlan plan{"Winter", Format::ladder, kTimedGame, *app::players_of(client, "spring")};
    REQUIRE(plan.entrants.size() == 2);
    plan.entrants.at(0) = {1, "g1", "new@ldb.test"};
    plan.entrants.at(1).name = "Mum";
    REQUIRE(app::command_member(client, "g2", "rename g2", app::Force::no));
    const std::vector<app::Invitee> invitees = *preview_event(client, plan);
    CHECK(invitees.at(1).name == "g2");
    CHECK_CONTAINS(advice_on_namesake(invitees.at(0)),
                   R"(-member "g1@ldb.test" -do "merge new@ldb.test")");
    CHECK(invitees.at(0).namesake.value().address == "g1@ldb.test");
    CHECK(invitees.at(0).name == "g1 2");
    CHECK(invitees.at(1).known_as == "g2");
    CHECK(app::views_of_events(client).size() == 1);

    REQUIRE(create_event(client, plan));
    club.director.send();
    for (const char* guest : {"new", "g2"}) club.reply(guest, "accept");
    for (const char* words : {"start", "record g1 2 beat g2 1-0"})
        REQUIRE(app::command_event(client, "winter", words));
    const std::string apart = members_of(club.director);
    CHECK_CONTAINS(refusal(command_member(club, "g2", "merge g1 2")), "both played in Winter");
    REQUIRE(command_member(club, "g1 1", "merge g1 2"));
    const std::vector<club::MemberView> members = app::views_of_members(client);
    REQUIRE(members.size() == 2);
    CHECK(members[0].address == "new@ldb.test");
    CHECK(members[0].events == std::vector<std::string>{kEvent, "Winter"});
    CHECK(members[0].rating.experience == 2);
    CHECK_FALSE(contains(words::describe_standings(view_of(client, *find_event(client, "winter"))),
                         "g1 2"));
    REQUIRE(command_member(club, "g1", "split"));
    CHECK(members_of(club.director) == apart);
}

TEST_CASE("nothing of a forgotten member stays but their results, even on a rebuilt computer") {
    const bool is_guest = GENERATE(false, true);
    Club club{1, 1, 1};
    club.director.use_folder();
    if (!is_guest) club.admit("zebedee");
    club.begin(Format::ladder, kTimedGame);
    if (is_guest) {
        REQUIRE(club.command(club.director, "add zebedee <zebedee@ldb.test>"));
        club.reply("zebedee", "accept\nHello from zebedee");
    }
    club.deliver();
    REQUIRE(club.command(club.director, "record zebedee beat g1 1-0"));
    REQUIRE(club.command(club.member(1), "challenge zebedee"));
    club.reply("g1", "challenge zebedee");
    club.step();
    club.deliver();
    const double rating = club.view().ratings.at(is_guest ? 2 : 3).value;
    REQUIRE(rating < club::kFirstRating);

    CHECK_CONTAINS(refusal(command_member(club, "zebedee", "forg")), "in full");
    const std::size_t had = club.mail_to("zebedee").size();
    REQUIRE(command_member(club, "zebedee", "forget"));
    club.wait(3);
    CHECK(std::ranges::count_if(std::span{club.world.sent}, [&](const Mail& mail) {
              return mail.to == "zebedee@ldb.test" && mail.message.from == club.director.address();
          }) <= static_cast<std::ptrdiff_t>(had));
    CHECK_CONTAINS(join(club.mail_to("g1"), ""), "You beat Former member (by forfeit)");
    CHECK_CONTAINS(words::describe_standings(club.view(club.member(1))), "Former member");
    Player& rebuilt = club.world.add("dora");
    rebuilt.become_twin_of(club.director);
    for (Player* computer : {&club.director, &rebuilt}) {
        computer->read(club.director.mailbox);
        const std::string places = places_with(*computer, "zebedee");
        INFO(places);
        CHECK(places.empty());
        CHECK_CONTAINS(words::describe_tables(club.view(*computer)), "Former member  beat  g1");
        CHECK(app::views_of_members(computer->client()).size() == 2);
    }
}

TEST_CASE("a forgotten member's earlier name and address go too, and a namesake's start stays") {
    Club club{1, 1, 0};
    for (const char* name : {"zebedee", "yolanda2"}) club.admit(name);
    club.begin(Format::round_robin, kTimedGame);
    club.deliver();
    for (const char* words : {"rename yolanda", "address why@ldb.test"})
        REQUIRE(command_member(club, words[0] == 'r' ? "zebedee" : "yolanda", words));
    const std::string others = places_with(club.director, "yolanda2");
    REQUIRE(command_member(club, "why@ldb.test", "forget"));
    for (const char* text : {"zebedee", "why@"}) CHECK(places_with(club.director, text).empty());
    CHECK(places_with(club.director, "yolanda2") == others);
}

TEST_CASE("a member in whose own event the director plays is forgotten only after that") {
    Club club{1, 1, 1};
    club.begin(Format::ladder, kTimedGame);
    Player& member = club.member(1);
    REQUIRE(create_event(member.client(),
                         {"Theirs", Format::ladder, {}, {{1, "dora", "dora@ldb.test"}}}));
    member.send();
    club.step();
    club.deliver();
    CHECK_CONTAINS(refusal(command_member(club, "m1", "forget", app::Force::yes)),
                   "withdraw from it first");
    REQUIRE(command_event(club.director.client(), "theirs", "withdraw", app::Force::no));
    club.director.send();
    club.deliver();
    REQUIRE(command_member(club, "m1", "forget", app::Force::yes));
    club.wait(10);
    CHECK(app::views_of_events(club.director.client()).size() == 1);
}

TEST_CASE("two members who are one person never both play in an event") {
    Club club{1, 0, 3};
    REQUIRE(club.create(Format::round_robin, kTimedGame));
    for (const char* guest : {"g1", "g3"}) club.reply(guest, "accept");
    CHECK_CONTAINS(refusal(command_member(club, "g1", "merge g3")), "withdraw one of them first");
    REQUIRE(command_member(club, "g1", "merge g2"));
    club.reply("g2", "accept");
    CHECK(club.view().event.entrants.size() == 2);
}

TEST_CASE("no correction has a forgotten member play again") {
    Club club{1, 0, 2};
    club.begin(Format::knockout, kTimedGame);
    const std::string id = club.view().table_ids.at(0);
    REQUIRE(club.command(club.director, fmt::format("award {} g1", id)));
    REQUIRE(command_member(club, "g2", "forget"));
    CHECK_CONTAINS(refusal(club.command(club.director, "void " + club.view().table_ids.at(0))),
                   "forgotten");
}

TEST_CASE("no record holds a name or an address") {
    Club club{1, 1, 1};
    club.begin(Format::knockout, kTimedGame, {"dora", "zebedee"});
    REQUIRE(club.play_out(600));
    club.director.use_folder();
    club.director.send();
    for (const char* text : {"zebedee", "dora", "ldb.test"})
        CHECK_FALSE(contains(places_with(club.director, text), "records."));
    CHECK(store::records_in_force(club.director.client().database).size() == 1);
}

TEST_CASE("forgetting a friend with whom the director has played needs force") {
    Club club{1, 0, 2};
    club.begin(Format::ladder, kTimedGame);
    const std::string id = *start_table(club.director.client(), {"g1@ldb.test", app::kGuestSeat});
    CHECK_CONTAINS(refusal(command_member(club, "g1", "forget")), "1 table of your own");
    REQUIRE(command_member(club, "g1", "forget", app::Force::yes));
    CHECK_FALSE(club.director.has(id));
}

TEST_CASE("the director writes to one member, unless they have said stop") {
    Club club{1, 1, 2};
    club.begin(Format::ladder, kTimedGame);
    club.reply("g2", "stop");
    app::Client& client = club.director.client();
    for (const char* name : {"m1", "g1"}) REQUIRE(say_to_member(client, name, "Your fee is due"));
    CHECK_CONTAINS(refusal(say_to_member(client, "g2", "Your fee is due")), "no more mail");
    club.director.send();
    club.deliver();
    CHECK_CONTAINS(club.mail_to("g1").back(), "Your fee is due");
    CHECK_CONTAINS(club.member(1).notices(), "Your fee is due");
}

TEST_CASE("a guest who installs ldb in mid-event is told the truth, and plays on") {
    Club club{1, 0, 2};
    REQUIRE(club.create(Format::knockout, kTimedGame));
    const Mail invitation = club.last_mail_to("g1");
    for (const char* guest : {"g1", "g2"}) club.reply(guest, "accept");
    REQUIRE(club.command(club.director, "start"));
    Player& installed = club.world.add("g1");
    installed.read({invitation.message});
    CHECK_FALSE(contains(*club.command(installed, "accept"), "entered"));
    CHECK(words::describe_progress(club.view(installed)) == "waiting for the director's answer");
    club.deliver();
    installed.read({club.last_mail_to("g1").message});
    CHECK_CONTAINS(installed.notices(), "you go on playing it that way");
    CHECK(words::describe_progress(club.view(installed)) == "round 1 of 1");
    CHECK_CONTAINS(refusal(club.command(installed, "withdraw")), "as a guest");
    REQUIRE(club.play_out(600));
}

TEST_CASE("a long ladder's mail has the top, and the reader's neighbours") {
    Club club{1, 0, 60};
    club.begin(Format::ladder, kTimedGame);
    const std::string text = club.mail_to("g40").back();
    for (const char* name : {"\n1 ", "\n10 ", "\n30 ", "\n35  g40 ", "\n40 "})
        CHECK_CONTAINS(text, name);
    CHECK_FALSE(contains_any(text, {"\n11 ", "\n29 ", "\n41 "}));
}

}  // namespace
}  // namespace ldb::sim

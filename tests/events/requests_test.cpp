// What a guest can ask for in reply to any mail, and anyone from the club's front page.

#include "app/play/invitations.h"
#include "base/format.h"
#include "events/club_checks.h"

namespace ldb::sim {
namespace {

constexpr const char* kAskForGames = "Send me my games [ldbclub games]";
constexpr const char* kAskToJoin = "Join [ldbclub join]";

// Four guests, who each have three tables.
struct GuestLeague : Club {
    GuestLeague() : Club{1, 0, 4} {
        director.use_folder();
        begin(club::Format::round_robin, kTimedGame);
        for (const char* name : {"g1", "g2", "g3", "g4"}) {
            if (turns_of(name).size() > turns_of(busiest).size()) busiest = name;
        }
    }

    // The tables that wait for them.
    std::vector<std::string> turns_of(const std::string& name) {
        std::vector<std::string> ids = view().table_ids;
        std::erase_if(ids, [&](const std::string& id) {
            const app::Table table = director.table(id);
            return table.name_of(table.state().writer()) != name;
        });
        return ids;
    }

    Mail first_mail_to(const std::string& name, std::string_view words) {
        for (const Mail& mail : world.sent) {
            if (mail.to.starts_with(name) && contains(mail.message.own_text, words)) return mail;
        }
        throw std::runtime_error{"no such mail"};
    }

    // Empty for a mail about the event.
    std::string table_of(const Mail& mail) {
        for (const std::string& id : view().table_ids) {
            if (contains(mail.message.subject, app::short_id(id))) return id;
        }
        return "";
    }

    // The texts of the mails that it draws, each on one line.
    std::vector<std::string> answers_to(const mail::Message& message) {
        const std::size_t before = world.sent.size();
        director.read({message});
        std::vector<std::string> texts;
        for (std::size_t at = before; at < world.sent.size(); ++at)
            texts.push_back(replace_all(world.sent[at].message.own_text, "\n", " "));
        return texts;
    }
    std::string answer_to(const Mail& mail, const std::string& words) {
        const auto texts = answers_to(reply_to(mail, words));
        REQUIRE(texts.size() == 1);
        return texts.front();
    }

    void make_all_moves_of(const std::string& name) {
        for (const Mail& mail : std::vector{world.sent}) {
            if (mail.to.starts_with(name)) director.read({reply_to(mail, "1")});
        }
        REQUIRE(turns_of(name).empty());
    }

    mail::Message from_page(const std::string& name, const std::string& line) {
        return {.from = name + "@ldb.test",
                .subject = line,
                .message_id = fmt::format("page{}", ++requests),
                .date = world.now,
                .arrived = world.now,
                .texts = {line},
                .own_text = line};
    }

    std::string busiest = "g1";
    int requests = 0;
};

TEST_CASE("board sends every turn that waits, in reply to a turn or to an event's mail") {
    GuestLeague league;
    const std::size_t waiting = league.turns_of(league.busiest).size();
    REQUIRE(waiting > 1);
    const Mail mail = league.first_mail_to(league.busiest, GENERATE("your move", "invites you"));
    CHECK(league.answers_to(reply_to(mail, "board")).size() == waiting);
    league.make_all_moves_of(league.busiest);
    CHECK_CONTAINS(lower(league.answer_to(mail, "Board")), "no turn is waiting");
}

TEST_CASE("a move in reply to an old mail brings the turn that waits, once") {
    GuestLeague league;
    const Mail old = league.first_mail_to(league.busiest, "your move");
    const std::string table = league.table_of(old);
    const auto does_it_wait = [&] {
        return std::ranges::count(league.turns_of(league.busiest), table) > 0;
    };
    const auto written_now = [&](const std::string& words) {
        mail::Message reply = reply_to(old, words);
        reply.date = reply.arrived = league.world.now;
        return reply;
    };
    league.director.read({written_now("1")});
    league.world.now += app::kHour;
    if (!does_it_wait()) {
        CHECK(league.answers_to(written_now("2")).empty());
        for (const Mail& mail : std::vector{league.world.sent}) {
            if (!mail.to.starts_with(league.busiest) && league.table_of(mail) == table)
                league.director.read({reply_to(mail, "1")});
        }
    }
    REQUIRE(does_it_wait());
    const int length = league.director.table(table).log.size();
    league.world.now += app::kHour;
    const auto answers = league.answers_to(written_now("3"));
    REQUIRE(answers.size() == 1);
    CHECK_CONTAINS(answers.front(), "Your reply was to an earlier mail");
    CHECK_CONTAINS(answers.front(), "against g");
    CHECK(league.answers_to(written_now("4")).empty());
    CHECK(league.director.table(table).log.size() == length);
}

TEST_CASE("both guests of a table are white, and help comes before the board") {
    GuestLeague league;
    for (const char* name : {"g1", "g2", "g3", "g4"}) league.make_all_moves_of(name);
    for (const Mail& mail : league.world.sent)
        CHECK_FALSE(contains(mail.message.own_text, "You are r"));
    const std::string help =
        league.answer_to(league.first_mail_to(league.busiest, "your move"), "help");
    CHECK(help.find("bar/22 to enter") < help.find("You are w"));
}

TEST_CASE("each request is answered in reply to an old turn, a finished table or an event's mail") {
    GuestLeague league;
    const Mail mail = league.first_mail_to(league.busiest, GENERATE("your move", "invites you"));
    league.make_all_moves_of(league.busiest);
    if (GENERATE(false, true)) {
        for (const std::string& id : league.view().table_ids) {
            const app::Table table = league.director.table(id);
            if (table.name_of(table.me()) == league.busiest ||
                table.name_of(table.them()) == league.busiest)
                REQUIRE(league.command(league.director,
                                       fmt::format("award {} {}", id, league.busiest)));
        }
    }
    for (const char* words : {"help", "standings", "away 2", "away 999", "always ask me",
                              "ask me before my next roll", "challenge g2", "board"}) {
        INFO(words);
        CHECK_FALSE(contains(league.answer_to(mail, words), "not understood"));
    }
    const std::string last = GENERATE("withdraw", "stop");
    league.director.read({reply_to(mail, last)});
    CHECK(store::entrants_of(league.director.client().database,
                             store::all_events(league.director.client().database).at(0).id)
              .at(static_cast<std::size_t>(league.busiest[1] - '1'))
              .answer == club::EntrantAnswer::withdrawn);
}

TEST_CASE("the front page sends a guest's games to a known address only, and at a rate") {
    GuestLeague league;
    const std::size_t waiting = league.turns_of(league.busiest).size();
    CHECK(league.answers_to(league.from_page("stranger", kAskForGames)).empty());
    mail::Message robots = league.from_page(league.busiest, kAskForGames);
    robots.automatic = true;
    mail::Message old = league.from_page(league.busiest, kAskForGames);
    old.date = old.arrived = league.world.now - 8 * app::kDay;
    CHECK(league.answers_to(old).empty());
    CHECK(league.answers_to(robots).empty());
    for (int count = 0; count < 5; ++count) {
        CHECK(league.answers_to(league.from_page(league.busiest, kAskForGames)).size() ==
              (count < 3 ? waiting : 0));
    }
    league.world.now += app::kDay + 1;
    league.make_all_moves_of(league.busiest);
    CHECK_CONTAINS(league.answers_to(league.from_page(league.busiest, kAskForGames)).at(0),
                   "no turn is waiting");
}

TEST_CASE("a wish to join is shown to the director at a rate, and nothing is mailed") {
    GuestLeague league;
    for (int count = 0; count < 50; ++count)
        CHECK(
            league.answers_to(league.from_page(fmt::format("s{}", count / 2), kAskToJoin)).empty());
    const std::string notices = league.director.notices();
    CHECK_CONTAINS(notices, "s19@ldb.test would like to join");
    CHECK(notices.find("s0@") == notices.rfind("s0@"));
    CHECK_FALSE(contains(notices, "s20@"));
}

TEST_CASE("a request counts once, though it is read again, by a deputy or by a rebuilt club") {
    GuestLeague league;
    Player& deputy = league.world.add("dora");
    deputy.become_twin_of(league.director);
    deputy.read({});
    const std::vector<mail::Message> requests{
        league.from_page(league.busiest, kAskForGames), league.from_page("newcomer", kAskToJoin),
        reply_to(league.first_mail_to(league.busiest, "your move"), "board")};
    const std::size_t expected =
        league.world.sent.size() + 2 * league.turns_of(league.busiest).size();
    if (GENERATE(false, true)) deputy.take_in({requests.front(), requests.back()});
    league.director.read(requests);
    deputy.read(requests);
    league.director.read(requests);
    CHECK(league.world.sent.size() == expected);
    deputy.lose_database();
    deputy.read(requests);
    CHECK(league.world.sent.size() == expected);
    CHECK_FALSE(contains(deputy.notices(), "newcomer"));
}

}  // namespace
}  // namespace ldb::sim

// A player's time runs only while they could move.

#include "app/play/actions.h"
#include "app/play/invitations.h"
#include "app/table/ending.h"
#include "events/club_checks.h"
#include "session/mail/outbox_report.h"
#include "session/tables/overview.h"
#include "session/tables/viewing.h"
#include "store/sent.h"

namespace ldb::sim {
namespace {

using app::kDay;
using rules::Verb;

const protocol::Terms kTenAndOne{.rules = {.match_length = 25}, .clock = {10 * kDay, kDay}};

// A cup of two, one of them at least a guest, in which a guest has checkers to move.
struct GuestToMove : Club {
    explicit GuestToMove(int members) : Club{1, members, 2 - members} {
        style = [this](const app::Turn& turn) { return world.plain_command(turn); };
        begin(club::Format::knockout, kTenAndOne);
        id = view().table_ids.at(0);
        for (deliver(); table().log.size() < 5 || !turn().allows(Verb::move) || !is_guests();
             deliver())
            sit();
        late = name_of_writer();
        other = table().name_of(rules::other(table().state().writer()));
    }

    app::Table table() { return director.table(id); }
    bool is_guests() { return table().seats[table().state().writer()].plays_by_reply(); }
    app::Turn turn() { return turn_at(director.client(), table(), table().state().writer()); }
    std::string name_of_writer() { return table().name_of(table().state().writer()); }
    // As it would be in the mailbox from now on.
    mail::Message move() {
        mail::Message message = reply_to(last_mail_to(late), world.plain_command(turn()));
        message.arrived = world.now;
        return message;
    }
    bool has_had_notice(const std::string& name) {
        // The invitation explains the clock.
        const std::string all = replace_all(join(mail_to(name), ""), "you get a final", "");
        return contains(lower(all), "final notice");
    }

    std::string id;
    std::string late;
    std::string other;
};

TEST_CASE("time in the director's inbox or outbox is nobody's") {
    const int members = GENERATE(0, 1);
    GuestToMove cup{members};
    const mail::Message move = cup.move();
    const rules::BySide<protocol::Time> before = cup.table().clock.value().left;
    if (GENERATE(false, true)) {
        cup.director.usual_sending = Sending::fails;
        cup.director.read({move});
    }
    cup.world.now += 12 * kDay;
    cup.director.usual_sending = Sending::works;
    cup.director.read({move});
    cup.deliver();
    for (const rules::Side side : rules::kSides) {
        CHECK(cup.table().clock.value().left[side] >= before[side]);
        if (members > 0)
            CHECK(cup.member(1).table(cup.id).clock.value().left[side] >= before[side]);
    }
    cup.wait(9);
    CHECK_FALSE(cup.has_had_notice(cup.other));
    cup.wait(12);
    CHECK_CONTAINS(first_result(cup.view()), "on time");
}

TEST_CASE(
    "a member's move that waits in their own outbox costs the opponent nothing, for 90 days") {
    // With a dead cube each turn is one packet.
    Duel duel{{.rules = {.match_length = 1}, .clock = kTimedGame.clock}};
    const protocol::Time delay = GENERATE(12, 100) * kDay;
    Player& slow = duel.mover();
    Player& next = duel.waiter();
    slow.usual_sending = Sending::fails;
    duel.move(slow);
    duel.silent = {"dora"};
    duel.world.now += delay;
    slow.usual_sending = Sending::works;
    slow.send();
    duel.deliver();
    duel.move(next);
    duel.deliver();
    const app::Table table = slow.table(duel.id);
    CHECK(table.log.last().packet->waited == delay);
    CHECK(table.clock.value().left[table.them()] > kTimedGame.clock.reserve);
    // The director has only the packets to go by.
    protocol::Timeline timeline = timeline_of(slow.client(), table);
    timeline.role = protocol::Timeline::Role::distant_director;
    timeline.waits = [](int) { return std::vector<protocol::Pause>{}; };
    const protocol::ClockReading directors =
        read_clock(brought_up_to_date({.since = table.row.created}, timeline), timeline);
    CHECK((directors.left[table.them()] > kTimedGame.clock.reserve) == (delay < 90 * kDay));
}

TEST_CASE("no ruling is made while mail is unread or a mailbox is missing, and ldb says why") {
    GuestToMove cup{0};
    const bool is_missing = GENERATE(false, true);
    while (!cup.has_had_notice(cup.late)) cup.wait(1);
    const mail::Message move = cup.move();
    cup.director.is_mailbox_missing = is_missing;
    cup.director.is_unreadable = [&](const mail::Message&) { return !is_missing; };
    cup.director.read({move});
    cup.wait(20);
    CHECK(first_result(cup.view()) == "open");
    CHECK_CONTAINS(cup.director.notices(), is_missing ? "read: the Maildir is gone"
                                                      : "read: the server will not hand over");
    cup.director.is_mailbox_missing = false;
    cup.director.is_unreadable = nullptr;
    cup.director.read({});
    CHECK(cup.name_of_writer() == cup.other);
    CHECK(first_result(cup.view()) == "open");
}

TEST_CASE("unread mail from before the turn was sent holds no ruling back") {
    GuestToMove cup{0};
    cup.director.is_unreadable = [](const mail::Message& mail) { return mail.message_id == "old"; };
    cup.director.read({{.message_id = "old"}, cup.move()});
    cup.wait(20);
    CHECK_CONTAINS(first_result(cup.view()), "on time");
}

TEST_CASE("an answer that was in time by the mailbox, not by its sender, undoes the ruling") {
    GuestToMove cup{0};
    mail::Message move = cup.move();
    move.date = cup.world.now;
    cup.wait(20);
    REQUIRE(first_result(cup.view()) == cup.other + " on time");
    const bool was_in_time = GENERATE(false, true);
    if (!was_in_time) move.arrived = cup.world.now;
    cup.director.read({move});
    CHECK(contains(cup.director.notices(), "So the ruling is undone") == was_in_time);
    CHECK(first_result(cup.view()) == (was_in_time ? "open" : cup.other + " on time"));
    CHECK(cup.name_of_writer() == (was_in_time ? cup.other : cup.late));
    if (!was_in_time) return;
    CHECK_CONTAINS(join(cup.mail_to(cup.other), ""), cup.late + " rolled");
    cup.wait(9);
    CHECK_FALSE(cup.has_had_notice(cup.other));
}

TEST_CASE("such an answer leaves the ruling to the director if later rounds rest on it") {
    Club club{1, 0, 3};
    club.begin(club::Format::knockout, kTimedGame);
    const club::EventView view = club.view();
    mail::Message move;
    for (const Mail& mail : club.world.sent) {
        if (contains(mail.message.own_text, "your move")) move = reply_to(mail, "1");
    }
    move.arrived = club.world.now;
    club.wait(10);
    club.director.read({move});
    CHECK_CONTAINS(first_result(club.view()), "on time");
    CHECK_CONTAINS(club.director.notices(), "void " + app::short_id(view.table_ids.at(0)));
    REQUIRE(club.command(club.director, "void " + view.table_ids.at(0), app::Force::yes));
    REQUIRE(club.view().event.pairings.size() == 1);
    CHECK(club.view().waits.at(0).entrant != view.waits.at(0).entrant);
}

TEST_CASE("a guest whose mail bounces is named, and their table waits for the director") {
    GuestToMove cup{0};
    const bool shows_id = GENERATE(false, true);
    cup.bounces = [&](const Mail& mail) -> std::optional<mail::Message> {
        if (!mail.to.starts_with(cup.other)) return std::nullopt;
        mail::Message bounce = bounce_of(mail, "550 5.1.1 no such user");
        if (!shows_id) bounce.texts = {mail.message.subject};
        return bounce;
    };
    cup.director.read({cup.move()});
    const protocol::Time left = cup.table().clock.value().left[cup.table().state().writer()];
    cup.wait(60);
    CHECK(first_result(cup.view()) == "open");
    CHECK_CONTAINS(cup.director.notices(), "with " + cup.other + " bounced: 550 5.1.1");
    CHECK_FALSE(contains(cup.director.notices(), "with " + cup.late + " bounced"));
    CHECK_CONTAINS(session::describe_troubles(cup.director.client().database).at(0), "5.1.1");
    CHECK(cup.view().unreachable == std::vector{cup.other + "@ldb.test"});

    store::Person person =
        store::person_with_alias(cup.director.client().database, cup.other).value();
    person.address = "corrected@ldb.test";
    store::put_person(cup.director.client().database, person);
    cup.wait(1);
    CHECK_CONTAINS(cup.mail_to("corrected").at(0), "you " + describe_duration(left));
    CHECK_FALSE(contains(cup.mail_to("corrected").at(0), "has waited"));
    CHECK(session::describe_troubles(cup.director.client().database).empty());
}

TEST_CASE("a notice that comes back for a passing cause goes again, and runs from then") {
    GuestToMove cup{0};
    const std::size_t sent = cup.mail_to(cup.late).size();
    cup.bounces = [](const Mail& mail) { return bounce_of(mail, "552 5.2.2 mailbox full", true); };
    while (!cup.has_had_notice(cup.late)) cup.wait(1);
    cup.wait(4);
    CHECK(first_result(cup.view()) == "open");
    CHECK(cup.mail_to(cup.late).size() < sent + 20);
    cup.bounces = nullptr;
    cup.wait(3);
    CHECK(first_result(cup.view()) == "open");
    cup.wait(3);
    CHECK(first_result(cup.view()) == cup.other + " on time");
}

// A host's table with a clock, at which the guest has checkers to move.
struct Hosted : Club {
    Hosted() : Club{1, 0, 1} {
        id = *start_table(director.client(), {"g1@ldb.test", app::kGuestSeat, kTenAndOne});
        director.send();
        reply("g1", "accept");
        play_on();
    }
    void play_on() {
        while (!guests_turn().allows(Verb::move) || !guests_turn().is_mine) {
            if (director.turn(id).is_mine) {
                REQUIRE(director.say(id, world.plain_command(director.turn(id))));
            } else {
                reply("g1", world.plain_command(guests_turn()));
            }
        }
    }
    app::Turn guests_turn() {
        const app::Table table = director.table(id);
        return turn_at(director.client(), table, table.them());
    }
    mail::Message move() {
        mail::Message message = reply_to(last_mail_to("g1"), world.plain_command(guests_turn()));
        message.arrived = world.now;
        return message;
    }
    app::Timing timing() { return session::Overview{director.client()}.table(id).value().timing; }

    std::string id;
};

TEST_CASE("a host does not pay for the time in which a guest's move was out of reach") {
    Hosted table;
    mail::Message move = table.move();
    SECTION("held for its sender") {
        move.from = "phone@ldb.test";
        table.director.read({move});
        mail::Message tap = reply_to(table.world.sent.back(), "that was me");
        table.wait(9);
        tap.arrived = table.world.now;
        table.director.read({tap});
    }
    SECTION("withheld by the server") {
        table.director.is_unreadable = [](const mail::Message&) { return true; };
        table.director.read({move});
        table.wait(9);
        table.director.is_unreadable = nullptr;
        table.director.read({});
    }
    REQUIRE(table.timing().is_my_turn);
    CHECK(table.timing().clocks.value().mine >= 10 * kDay);
}

TEST_CASE("a bounce stops the clock of the present turn only if it is of the player's mail") {
    Hosted table;
    table.wait(1);
    table.director.read({table.move()});
    table.wait(1);
    table.play_on();
    mail::Message bounce = bounce_of(table.last_mail_to("g1"), "550 5.1.1 no such user");
    bounce.texts = {table.last_mail_to("g1").message.subject};
    SECTION("which another computer sent") {
        store::Database& database = table.director.client().database;
        store::remove_sent(database, store::sent_for_table(database, table.id).back().letter.id);
        table.director.read({bounce});
        CHECK(table.timing().is_unreachable);
    }
    SECTION("and not of one that the host forwarded") {
        bounce.bounced_recipient = "typo@else.test";
        table.director.read({bounce});
        CHECK_FALSE(table.timing().is_unreachable);
    }
    SECTION("and only until they write") {
        table.director.read({bounce});
        REQUIRE(table.timing().is_unreachable);
        table.reply("g1", "say got it");
        CHECK_FALSE(table.timing().is_unreachable);
    }
}

TEST_CASE("a host claims with -force when mail is unread, and abandons a guest out of reach") {
    Hosted club;
    Player& host = club.director;
    const std::string& id = club.id;
    club.wait(1);
    SECTION("unread") {
        host.is_unreadable = [](const mail::Message&) { return true; };
        host.read({{.message_id = "new"}});
        club.wait(15);
        CHECK_CONTAINS(test::refusal(host.say(id, "claim")), "will not hand over new");
        REQUIRE(perform(host.client(), id, {Verb::claim}, {.force = true}));
        CHECK(closure_of(host.client(), host.table(id)) == app::Closure::on_time);
    }
    SECTION("out of reach") {
        club.bounces = [](const Mail& mail) { return bounce_of(mail, "550 5.1.1 no such user"); };
        for (const Mail& mail : std::vector{club.world.sent}) host.read({*club.bounces(mail)});
        club.wait(30);
        CHECK_CONTAINS(test::refusal(host.say(id, "claim")), "your mail to them comes back");
        const app::Listed listed = session::Overview{host.client()}.table(id).value();
        CHECK(listed.timing.clocks.value().theirs >= 9 * kDay);
        CHECK(listed.mine.verbs.back() == Verb::abandon);
        REQUIRE(host.say(id, "abandon"));
        CHECK(closure_of(host.client(), host.table(id)) == app::Closure::abandoned);
    }
}

TEST_CASE("a member is shown the director's notice, and its deadline binds") {
    Duel duel;
    Player& honest = duel.mover();
    Player& late = duel.waiter();
    // The move is lost, so it comes with the notice, and the late player's own clock is still full.
    duel.move(honest);
    for (int day = 0; !contains(late.notices(), "final notice"); ++day) {
        REQUIRE(day < 20);
        std::erase_if(duel.world.in_flight, [&](const Mail& mail) {
            return mail.message.from == honest.address() && mail.to == late.address();
        });
        duel.deliver();
        late.client().newly_waiting.clear();
        if (contains(late.notices(), "final notice")) break;
        duel.world.now += kDay;
        for (Player& player : duel.world.players) player.read({});
    }
    CHECK_CONTAINS(late.notices(), "final notice from the director: move within 3 days");
    const app::Listed listed = session::Overview{late.client()}.table(duel.id).value();
    CHECK_CONTAINS(session::status_of(listed), "final notice");
    CHECK(listed.timing.clocks.value().deadline <= duel.world.now + 3 * kDay);
}

TEST_CASE("a member whose notice was slow to come is promised no time that the director denies") {
    Duel duel;
    Player& late = duel.mover();
    const auto notice_ends = [&] {
        return store::pairings_of(duel.director.client().database,
                                  find_event(duel.director.client(), kEvent)->row.id)
            .at(0)
            .notice_ends;
    };
    for (int day = 0; notice_ends() == 0; ++day) {
        REQUIRE(day < 20);
        duel.deliver();
        duel.world.now += kDay;
        duel.director.read({});
    }
    duel.world.now += kDay;
    for (Mail& mail : duel.world.in_flight) mail.message.arrived = duel.world.now;
    duel.deliver();
    CHECK(late.table(duel.id).clock.value().claim_from == notice_ends());
}

TEST_CASE("whoever answers daily never runs down, at a strict table or as a guest") {
    const int members = GENERATE(0, 2);
    Club club{1, members, 2 - members};
    club.style = [&](const app::Turn& turn) { return club.world.plain_command(turn); };
    protocol::Terms terms = kTenAndOne;
    terms.strict = members > 0;
    club.begin(club::Format::knockout, terms);
    club.deliver();
    for (int day = 0; day < 30; ++day) {
        club.world.now += kDay;
        club.sit();
        club.deliver();
    }
    const app::Table table = club.world.players.back().table(club.view().table_ids.at(0));
    for (const rules::Side side : rules::kSides) CHECK(table.clock.value().left[side] >= 10 * kDay);
}

TEST_CASE("an entrant's holidays have the rolling year of a table's") {
    Club club{1, 0, 2};
    REQUIRE(club.create(club::Format::ladder, kTenAndOne));
    for (const char* guest : {"g1", "g2"}) club.reply(guest, "accept");
    REQUIRE(club.command(club.director, "start"));
    club.reply("g1", "away 1");
    club.world.now += 330 * kDay;
    club.reply("g1", "away 29");
    club.world.now += 40 * kDay;
    club.reply("g1", "away 30");
    club.reply("g2", "challenge g1");
    club.wait(2);
    CHECK(club.director.has(club.view().table_ids.at(0)));
}

TEST_CASE("a director who restores a backup mails only the turn that waits, and nothing false") {
    const int members = GENERATE(0, 1);
    Club club{1, members, 2};
    club.at_once = 1;
    club.style = [&](const app::Turn& turn) { return club.world.plain_command(turn); };
    REQUIRE(club.create(club::Format::round_robin, kTenAndOne));
    const bool is_from_before_start = members > 0 && GENERATE(false, true);
    club.director.back_up();
    club.step();
    club.deliver();
    REQUIRE(club.command(club.director, "start"));
    club.deliver();
    if (!is_from_before_start) club.director.back_up();
    for (int count = 0; count < 12; ++count) club.step();
    club.deliver();
    const std::string id = club.view().table_ids.at(0);
    const protocol::Id head = club.director.table(id).state().head;
    const std::size_t sent = club.world.sent.size();
    club.director.restore();
    club.director.read(club.director.mailbox);
    club.deliver();
    int to_guests = 0;
    for (const Mail& mail : std::span{club.world.sent}.subspan(sent)) {
        INFO(mail.message.own_text);
        to_guests += mail.to.starts_with('g') ? 1 : 0;
        CHECK_FALSE(contains_any(mail.message.own_text, {"do not play", "has lost", "  0\n"}));
    }
    CHECK(to_guests <= 1);
    CHECK(club.director.table(id).state().head == head);
}

}  // namespace
}  // namespace ldb::sim

// Tables with a clock, and silent opponents at tables without one.
#include <algorithm>

#include "app/intake/reconstruct.h"
#include "app/play/actions.h"
#include "app/play/time_commands.h"
#include "app/table/ending.h"
#include "app/table/history.h"
#include "app/table/signing.h"
#include "app/time/holiday.h"
#include "session/tables/viewing.h"
#include "sim/timed_tables.h"

namespace ldb::sim {
namespace {

using app::Closure;
using app::kDay;
using rules::Verb;

// It is Bob's turn, and no time has passed yet.
struct TimedTable : Friends {
    explicit TimedTable(const protocol::Terms& terms = kTimed) {
        id = ann.invite(bob, terms);
        while (world.deliver_all(), bob.table(id).log.size() < 5 || !bob.turn(id).is_mine)
            play(mover());
        if (terms.clock) {
            REQUIRE(bob.table(id).clock.value().left.second >= 11 * kDay);
            days_left = bob.table(id).clock.value().left.second / kDay;
        }
    }
    void play(Player& player) {
        for (const int length = player.table(id).log.size();
             player.table(id).log.size() == length;) {
            REQUIRE(player.say(id, world.plain_command(player.turn(id))));
        }
    }
    // Only the waiting player runs ldb, and her mail stays on its way.
    void wait(protocol::Time days) {
        for (; days > 0; --days) {
            world.now += kDay;
            ann.read({});
        }
    }
    void claim() {
        wait(days_left + 3);
        REQUIRE(ann.say(id, "claim"));
    }
    // To one player only.
    void deliver_to(Player& player) {
        std::vector<mail::Message> messages;
        std::erase_if(world.in_flight, [&](const Mail& mail) {
            if (mail.to == player.address()) messages.push_back(mail.message);
            return mail.to == player.address();
        });
        player.read(messages);
    }

    protocol::Time days_left = 0;
};

TEST_CASE("with no clock a turn has waited since the move came, and not since it was read") {
    TimedTable table{kLongMatch};
    auto& [world, ann, bob, id] = static_cast<Friends&>(table);
    table.play(bob);
    mail::Message move = world.in_flight.back().message;
    move.arrived = world.now;
    world.now += kDay;
    ann.read({move});
    REQUIRE(ann.turn(id).is_mine);
    CHECK_CONTAINS(session::list_line(listed(ann, id), 3), "[waited 1d]");
}

TEST_CASE("a list says who is away, and its column has my own time whoever is to move") {
    TimedTable table;
    auto& [world, ann, bob, id] = static_cast<Friends&>(table);
    world.now += 5 * kDay;
    const app::Timing::Clocks clocks = listed(ann, id).timing.clocks.value();
    CHECK_CONTAINS(session::table_row(listed(ann, id)), "5d      " + brief_duration(clocks.mine));
    go_away(bob.client(), 10 * kDay);
    bob.send();
    world.deliver_all();
    CHECK_CONTAINS(session::list_line(listed(ann, id), 3), "they are away 10d");
    CHECK_CONTAINS(session::list_line(listed(bob, id), 3), "you are away 10d");
}

TEST_CASE("both players see the same clocks: a turn costs its time and gains the increment") {
    TimedTable table;
    auto& [world, ann, bob, id] = static_cast<Friends&>(table);
    const auto before = listed(bob, id).timing.clocks.value();
    world.now += 4 * kDay;
    CHECK(listed(bob, id).timing.clocks.value().mine == before.mine - 4 * kDay);
    CHECK(listed(ann, id).timing.clocks.value().deadline == before.deadline);
    CHECK_CONTAINS(session::list_line(listed(ann, id), 3), "[waited 4d, left ");
    table.play(bob);
    CHECK_CONTAINS(world.in_flight.back().message.own_text, "Time left: you");
    world.now += 2 * kDay;
    world.deliver_all();
    for (Player* player : {&ann, &bob}) {
        CHECK(player->table(id).clock.value().left.second == before.mine - 3 * kDay);
        CHECK(player->table(id).clock.value().left.first == before.theirs - 2 * kDay);
    }
}

TEST_CASE(
    "an automatic packet is free for the increment, and one that never comes can be claimed") {
    protocol::Terms terms = kTimed;
    terms.strict = true;
    TimedTable table{terms};
    auto& [world, ann, bob, id] = static_cast<Friends&>(table);
    const auto before = bob.table(id).clock.value().left;
    REQUIRE(bob.say(id, "roll"));
    if (GENERATE(true, false)) {
        world.now += terms.clock.increment;
        world.deliver_all();
        for (Player* player : {&ann, &bob}) CHECK(player->table(id).clock.value().left == before);
        return;
    }
    for (const protocol::Time wait : {before.first, 3 * kDay}) {
        world.now += wait;
        bob.read({});
    }
    CHECK(bob.turn(id).allows(Verb::claim));
}

TEST_CASE("a claim needs a notice and its three days, and then both record the result") {
    TimedTable table;
    auto& [world, ann, bob, id] = static_cast<Friends&>(table);
    table.wait(table.days_left - 1);
    CHECK_CONTAINS(test::refusal(ann.say(id, "claim")), "their time runs out in 1 day");
    world.now += 5 * kDay;
    CHECK_CONTAINS(test::refusal(ann.say(id, "claim")), "a final notice first");
    ann.take_in({});
    ann.send(Sending::fails);
    world.now += 5 * kDay;
    CHECK_CONTAINS(test::refusal(ann.say(id, "claim")), "while your mail to them waits");
    table.wait(2);
    CHECK_CONTAINS(test::refusal(ann.say(id, "claim")), "you can claim in 1 day");
    world.now += kDay;
    CHECK(listed(ann, id).mine.verbs.back() == Verb::claim);
    CHECK_CONTAINS(test::refusal(ann.say(id, "claim")), "mail that has not been read");
    ann.read({});
    REQUIRE(ann.say(id, "claim"));
    CHECK(record_of(ann).won.matches == 1);
    world.now += 4 * kDay;
    table.deliver_to(bob);
    CHECK(listed(bob, id).situation.stage == app::Stage::lost_on_time);
    CHECK(record_of(bob).lost.points == record_of(ann).won.points);
    CHECK(match_of(bob.table(id)) == match_of(ann.table(id)));
    CHECK(match_of(bob.table(id)).games.back().outcome.value().ending == rules::Ending::timed_out);
}

TEST_CASE("a notice lasts a longer increment only if it says so") {
    protocol::Terms terms = kTimed;
    terms.clock.increment = 7 * kDay;
    TimedTable table{terms};
    auto& [world, ann, bob, id] = static_cast<Friends&>(table);
    world.now += table.days_left * kDay;
    const bool says_so = GENERATE(false, true);
    app::Table hers = ann.table(id);
    bob.read({message_with(
        add_note(ann.client(), hers, hers.me(), protocol::FinalNotice{world.now, says_so}))});
    CHECK(bob.table(id).clock.value().claim_from == world.now + (says_so ? 7 : 3) * kDay);
}

TEST_CASE("who answers a notice plays on with the increment, and the next notice gives one day") {
    TimedTable table;
    auto& [world, ann, bob, id] = static_cast<Friends&>(table);
    table.wait(table.days_left);
    world.deliver_all();
    CHECK_CONTAINS(bob.notices(), "final notice: move within 3 days");
    table.wait(2);
    table.play(bob);
    world.deliver_all();
    table.play(ann);
    CHECK(listed(ann, id).timing.clocks.value().theirs == kDay);
    table.wait(1);
    CHECK_FALSE(ann.turn(id).allows(Verb::claim));
    table.wait(1);
    CHECK(ann.turn(id).allows(Verb::claim));
}

TEST_CASE("a move within three days undoes a claim, even if it is read later") {
    TimedTable table;
    auto& [world, ann, bob, id] = static_cast<Friends&>(table);
    table.claim();
    world.now += 2 * kDay;
    if (GENERATE(true, false)) table.deliver_to(bob);
    table.play(bob);
    world.now += GENERATE(0, 5) * kDay;
    table.deliver_to(ann);
    world.deliver_all();
    CHECK(ann.turn(id).is_mine);
    CHECK(table.closure(bob) == Closure::open);
    CHECK(record_of(ann).won.games + record_of(bob).lost.games == 0);
}

TEST_CASE("a later move undoes nothing, however it is dated") {
    TimedTable table;
    auto& [world, ann, bob, id] = static_cast<Friends&>(table);
    table.claim();
    table.wait(4);
    const bool lies = GENERATE(false, true);
    bob.clock_error = lies ? -15 * kDay : 0;
    table.play(bob);
    table.deliver_to(ann);
    bob.clock_error = 0;
    table.deliver_to(bob);
    CHECK(table.closure(ann) == Closure::on_time);
    CHECK_CONTAINS(ann.notices(), "came after the table had closed");
    CHECK(table.closure(bob) == (lies ? Closure::contested : Closure::on_time));
}

TEST_CASE("a notice and a claim that come late to a player who reads daily count from then") {
    TimedTable table;
    auto& [world, ann, bob, id] = static_cast<Friends&>(table);
    table.claim();
    table.wait(9);
    bob.read({});
    table.deliver_to(bob);
    CHECK(bob.turn(id).is_mine);
    world.now += 3 * kDay;
    bob.read({});
    CHECK(listed(bob, id).situation.stage == app::Stage::lost_on_time);
}

TEST_CASE("who moved in time and was never heard sees contested, and has no loss") {
    TimedTable table;
    auto& [world, ann, bob, id] = static_cast<Friends&>(table);
    table.play(bob);
    world.in_flight.clear();
    table.claim();
    world.now += 4 * kDay;
    world.deliver_all();
    CHECK(table.closure(ann) == Closure::on_time);
    CHECK(table.closure(bob) == Closure::contested);
    CHECK(record_of(bob).lost.games == 0);
}

TEST_CASE("a backdated move gains no time, and costs the opponent none") {
    TimedTable table;
    auto& [world, ann, bob, id] = static_cast<Friends&>(table);
    const auto before = listed(ann, id).timing.clocks.value();
    table.wait(6);
    bob.clock_error = GENERATE(-6, 300) * kDay;
    table.play(bob);
    table.deliver_to(ann);
    CHECK(listed(ann, id).timing.clocks.value().mine == before.mine);
    CHECK(listed(ann, id).timing.clocks.value().theirs == before.theirs - 5 * kDay);
}

TEST_CASE("a claim by a clock that runs ahead is no loss") {
    TimedTable table;
    auto& [world, ann, bob, id] = static_cast<Friends&>(table);
    for (const int days : {30, 34}) {
        ann.clock_error = days * kDay;
        ann.read({});
    }
    REQUIRE(ann.say(id, "claim"));
    world.deliver_all();
    world.now += 4 * kDay;
    bob.read({});
    CHECK(table.closure(bob) == Closure::contested);
}

TEST_CASE("a holiday stops the clock until its end or the next move, for 30 days a year") {
    TimedTable table;
    auto& [world, ann, bob, id] = static_cast<Friends&>(table);
    const protocol::Time deadline = listed(ann, id).timing.clocks.value().deadline;
    go_away(bob.client(), 20 * kDay);
    bob.send();
    world.deliver_all();
    CHECK(listed(ann, id).timing.clocks.value().deadline == deadline + 20 * kDay);
    table.wait(18);
    CHECK(listed(ann, id).timing.clocks.value().theirs == table.days_left * kDay);
    CHECK_FALSE(contains(ann.notices(), "final notice"));
    if (GENERATE(true, false)) {
        table.play(bob);
    } else {
        go_away(bob.client(), 0);
    }
    CHECK(*go_away(bob.client(), 30 * kDay).clocks.at(0).granted == 12 * kDay);
    // A program that asks for more all the same gets no more.
    app::Table theirs = bob.table(id);
    ann.read({message_with(add_note(bob.client(), theirs, theirs.me(),
                                    protocol::Away{world.now, world.now + 99 * kDay}))});
    bob.send();
    world.deliver_all();
    CHECK(ann.table(id).clock.value().away_until.second == world.now + 12 * kDay);
}

TEST_CASE("a holiday is refused once the table can be claimed, and nothing says otherwise") {
    TimedTable table;
    table.wait(table.days_left);
    table.deliver_to(table.bob);
    table.wait(3);
    CHECK_CONTAINS(describe(go_away(table.bob.client(), 20 * kDay).clocks.at(0).granted.error()),
                   "too late");
    CHECK(table.bob.table(table.id).clock.value().away_until.second == 0);
}

TEST_CASE("a move that answers a claim is sent again daily, until the claim is withdrawn") {
    TimedTable table;
    auto& [world, ann, bob, id] = static_cast<Friends&>(table);
    table.claim();
    table.deliver_to(bob);
    table.play(bob);
    world.in_flight.clear();
    world.now += kDay;
    bob.read({});
    world.deliver_all();
    CHECK(ann.turn(id).is_mine);
    CHECK(table.closure(bob) == Closure::open);
}

TEST_CASE("neither a notice that never came nor an opponent's dump makes a loss") {
    TimedTable table;
    auto& [world, ann, bob, id] = static_cast<Friends&>(table);
    table.claim();
    world.in_flight.clear();
    table.wait(5);
    table.play(bob);
    world.deliver_all();
    CHECK(table.closure(bob) == Closure::contested);
    bob.lose_database();
    std::vector<protocol::Packet> dump = packets_in({.texts = {*dump_tables(ann.client(), "bob")}});
    REQUIRE(reconstruct(bob.client(), dump));
    CHECK(table.closure(bob) == Closure::contested);
}

TEST_CASE("an extension counts from now, and a new notice is needed after it") {
    TimedTable table;
    auto& [world, ann, bob, id] = static_cast<Friends&>(table);
    table.wait(table.days_left + 5);
    REQUIRE(ann.say(id, "extend 2"));
    world.deliver_all();
    for (Player* player : {&ann, &bob})
        CHECK(listed(*player, id).timing.clocks.value().deadline == world.now + 2 * kDay);
    CHECK_FALSE(listed(bob, id).timing.may_end_at);
    table.wait(2);
    CHECK_FALSE(ann.turn(id).allows(Verb::claim));
    table.wait(1);
    CHECK(ann.turn(id).allows(Verb::claim));
}

TEST_CASE("a player is warned once, a day before their time ends") {
    TimedTable table;
    table.world.now += (table.days_left - 1) * kDay - 1;
    table.bob.read({});
    CHECK_FALSE(contains(table.bob.notices(), "runs out"));
    table.bob.client().newly_waiting.clear();
    for (int run = 0; run < 2; ++run) {
        ++table.world.now;
        table.bob.read({});
    }
    CHECK(split(table.bob.notices(), '\n').end()[-2].ends_with("your time runs out in 1 day"));
    CHECK_FALSE(contains(split(table.bob.notices(), '\n').end()[-3], "runs out"));
    CHECK(table.bob.client().newly_waiting.contains(table.id));
}

TEST_CASE("a table with no clock can be abandoned after 60 days, with no loss and no more mail") {
    TimedTable table{kLongMatch};
    auto& [world, ann, bob, id] = static_cast<Friends&>(table);
    bob.read({message_with(
        write_note(ann.table(id).state(), ann.client().me, protocol::Abandon{}, world.now))});
    CHECK_CONTAINS(bob.notices(), "so it stays open here");
    CHECK(table.closure(bob) == Closure::open);
    table.wait(59);
    CHECK_CONTAINS(test::refusal(ann.say(id, "abandon")), "you can abandon in 1 day");
    world.now += kDay;
    CHECK(listed(ann, id).mine.verbs.back() == Verb::abandon);
    REQUIRE(ann.say(id, "abandon"));
    const int crossing = GENERATE(0, 1, 2);
    if (crossing == 2) world.in_flight.clear();
    if (crossing > 0) table.play(bob);
    world.deliver_all();
    const std::size_t sent = world.sent.size();
    table.wait(100);
    CHECK(world.sent.size() == sent);
    for (Player* player : {&ann, &bob}) {
        CHECK(table.closure(*player) == Closure::abandoned);
        CHECK(record_of(*player).won.games + record_of(*player).lost.games == 0);
    }
}

TEST_CASE("a table that I have abandoned is still abandoned when it is rebuilt") {
    TimedTable table{GENERATE(kTimed, kLongMatch)};
    auto& [world, ann, bob, id] = static_cast<Friends&>(table);
    table.play(bob);
    while (world.deliver_all(), !ann.turn(id).is_mine) table.play(bob);
    table.play(ann);
    for (int day = 0; day <= 60; ++day) {
        for (const Mail& mail : std::exchange(world.in_flight, {}))
            ann.read({bounce_of(mail, "550 5.1.1 no such user")});
        table.wait(1);
    }
    REQUIRE(ann.say(id, "abandon"));
    const std::string dump = *dump_tables(ann.client(), "bob");
    ann.lose_database();
    REQUIRE(reconstruct(ann.client(), packets_in({.texts = {dump}})));
    CHECK(table.closure(ann) == Closure::abandoned);
}

}  // namespace
}  // namespace ldb::sim

// An event's clocks and results, when players are silent or untruthful and the director has
// mishaps.

#include "app/outbox/to_opponent.h"
#include "app/table/ending.h"
#include "app/table/signing.h"
#include "app/time/holiday.h"
#include "base/format.h"
#include "events/club_checks.h"

namespace ldb::sim {
namespace {

using app::Stage;
using club::Format;
using protocol::Packet;

TEST_CASE("a silent member loses by the director's clock, three days after a notice") {
    Duel duel;
    Player& late = duel.mover();
    Player& waiter = duel.waiter();
    duel.silent = {late.settings.my_name};
    duel.wait(8);
    CHECK_CONTAINS(join(duel.mail_to(late.settings.my_name), ""), "final notice");
    CHECK(first_result(duel.view()) == "open");
    duel.wait(3);
    CHECK(first_result(duel.view()) == waiter.settings.my_name + " on time");
    duel.silent.clear();
    duel.wait(1);
    CHECK(duel.stage(waiter) == Stage::won_on_time);
    CHECK(duel.stage(late) == Stage::lost_on_time);
    CHECK(duel.view().ratings.at(1).experience == 1);
}

TEST_CASE("nobody wins by pretending that a move has not come") {
    Duel duel;
    Player& honest = duel.mover();
    Player& pretender = duel.waiter();
    duel.move(honest);
    for (int day = 0; day < 9; ++day) {
        std::erase_if(duel.world.in_flight, [&](const Mail& mail) {
            return mail.message.from == honest.address() && mail.to == pretender.address();
        });
        duel.deliver();
        duel.world.now += app::kDay;
        for (Player& player : duel.world.players) player.read({});
    }
    // The director has passed the move on, and it is the pretender's time that runs out.
    CHECK(pretender.turn(duel.id).is_mine);
    duel.wait(6);
    CHECK(first_result(duel.view()) == honest.settings.my_name + " on time");
}

TEST_CASE("a move, a holiday or the director's extension answers a notice") {
    Duel duel;
    Player& late = duel.mover();
    duel.wait(8);
    CHECK_CONTAINS(late.notices(), "final notice");
    SECTION("a move") {
        duel.move(late);
    }
    SECTION("a holiday") {
        go_away(late.client(), 10 * app::kDay);
        late.send();
    }
    SECTION("an extension") {
        REQUIRE(duel.command(duel.director, fmt::format("extend {} 10", duel.id)));
    }
    duel.wait(4);
    CHECK(first_result(duel.view()) == "open");
    CHECK(closure_of(late.client(), late.table(duel.id)) == app::Closure::open);
}

TEST_CASE("old news of a table that is still being played brings no loss") {
    Duel duel;
    duel.wait(4);
    for (int turn = 0; turn < 6; ++turn) {
        duel.move(duel.mover());
        duel.deliver();
    }
    duel.silent = {"m1", "m2"};
    duel.wait(5);
    CHECK(first_result(duel.view()) == "open");
    // Until neither can have been in time.
    duel.wait(10);
    CHECK_CONTAINS(first_result(duel.view()), "on time");
}

TEST_CASE("whoever never begins loses, unrated, and a guest gets a notice too") {
    const std::string absent = GENERATE("m1", "g1");
    Club club{1, 1, 1};
    club.begin(Format::knockout, kTimedGame);
    club.silent = {absent};
    REQUIRE(club.play_out(200));
    CHECK(first_result(club.view()) == (absent == "m1" ? "g1 on time" : "m1 on time"));
    CHECK_CONTAINS(lower(join(club.mail_to(absent), "")), "final notice");
    CHECK(club.view().ratings.at(1).experience == 0);
}

TEST_CASE("one report is enough, even if the first is lost") {
    Duel duel{{}};
    Player& loser = duel.mover();
    Player& winner = duel.waiter();
    REQUIRE(loser.say(duel.id, "resign"));
    duel.deliver();
    duel.silent = {loser.settings.my_name};
    REQUIRE(winner.say(duel.id, "agree"));
    duel.world.in_flight.clear();
    duel.wait(5);
    CHECK(first_result(duel.view()) == winner.settings.my_name);
}

TEST_CASE("agreeing later to a resignation that was refused wins nothing") {
    Duel duel;
    Player& honest = duel.mover();
    Player& cheat = duel.waiter();
    REQUIRE(honest.say(duel.id, "resign"));
    duel.deliver();
    cheat.back_up();
    REQUIRE(cheat.say(duel.id, "refuse"));
    for (int turn = 0; turn < 3; ++turn) {
        duel.deliver();
        duel.move(duel.mover());
    }
    duel.deliver();
    cheat.restore();
    REQUIRE(cheat.say(duel.id, "agree"));
    std::erase_if(duel.world.in_flight,
                  [&](const Mail& mail) { return mail.to == honest.address(); });
    duel.silent = {cheat.settings.my_name};
    duel.wait(4);
    CHECK(first_result(duel.view()) == "open");
}

// As the next packet of that player's table, which their ldb knows nothing of.
Packet sign_next(Player& player, const app::Table& table, protocol::Content content,
                 protocol::Time time) {
    return *write_packet(table.state(), player.client().me,
                         chain_at(player.client(), table, table.me()), std::move(content), {},
                         time);
}

void show_director(Duel& duel, const app::Table& table, const std::vector<Packet>& more) {
    std::vector<mail::Message> messages;
    for (const Packet& packet : app::log_from(table, 0)) messages.push_back(message_with(packet));
    for (const Packet& packet : more) messages.push_back(message_with(packet));
    duel.director.read(messages);
}

TEST_CASE("a pass for the opponent and a take for the director is a pass") {
    Duel duel;
    Player& honest = duel.mover();
    Player& cheat = duel.waiter();
    REQUIRE(honest.say(duel.id, "double"));
    duel.deliver();
    const app::Table table = cheat.table(duel.id);
    show_director(duel, table, {sign_next(cheat, table, protocol::Take{}, duel.world.now)});
    duel.silent = {cheat.settings.my_name};
    honest.read({message_with(sign_next(cheat, table, protocol::Pass{}, duel.world.now))});
    duel.deliver();
    CHECK(first_result(duel.view()) == honest.settings.my_name);
}

TEST_CASE("a move dated far ahead does not stop the director's clock") {
    Duel duel;
    Player& ahead = duel.mover();
    Player& late = duel.waiter();
    const app::Table table = ahead.table(duel.id);
    show_director(duel, table,
                  {sign_next(ahead, table, protocol::Double{}, duel.world.now + 999 * app::kDay)});
    duel.silent = {"m1", "m2"};
    duel.wait(20);
    CHECK(first_result(duel.view()) == ahead.settings.my_name + " on time");
    CHECK(duel.mail_to(late.settings.my_name).size() < 20);
}

TEST_CASE("a packet that follows nothing cannot keep the opponent from answering a notice") {
    Duel duel;
    Player& honest = duel.mover();
    Player& cheat = duel.waiter();
    const app::Table table = honest.table(duel.id);
    honest.read({message_with(Packet::sign({.table = table.state().table,
                                            .seq = table.log.size() + 1,
                                            .prev = {duel.world.random_bytes()},
                                            .content = protocol::Take{},
                                            .version = 2},
                                           cheat.client().me))});
    duel.silent = {cheat.settings.my_name};
    CHECK_FALSE(honest.turn(duel.id).is_mine);
    for (int day = 0; day < 20 && !honest.turn(duel.id).is_mine; ++day) duel.wait(1);
    duel.move(honest);
    duel.wait(20);
    CHECK(first_result(duel.view()) == honest.settings.my_name + " on time");
}

TEST_CASE("asking for mail does not put off a notice") {
    Club club{1, 0, 2};
    club.begin(Format::knockout, kTimedGame);
    for (int day = 0; day < 10; ++day) {
        club.world.now += app::kDay;
        for (const char* guest : {"g1", "g2"}) club.reply(guest, "board");
    }
    CHECK_CONTAINS(first_result(club.view()), "on time");
}

TEST_CASE("an invitation that comes before its pairing counts when it comes again") {
    Club club{1, 2, 0};
    club.begin(Format::knockout, kTimedGame);
    club.silent = {"m2"};
    club.deliver();
    const std::string id = club.view(club.member(1)).table_ids.at(0);
    club.member(2).read({message_with(club.member(1).table(id).log.at(0))});
    CHECK_FALSE(club.member(2).has(id));
    club.silent.clear();
    club.wait(1);
    CHECK(club.member(2).has(id));
}

TEST_CASE("no table begins for a player who is away, until they are back") {
    const bool is_guest = GENERATE(false, true);
    Club club{1, 1, 1};
    REQUIRE(club.create(Format::knockout, kTimedGame));
    club.step();
    club.deliver();
    if (is_guest) {
        club.reply("g1", "away 20");
    } else {
        CHECK(tell_events_of_holiday(club.member(1).client(), 20 * app::kDay) == 1);
        club.member(1).send();
    }
    club.deliver();
    REQUIRE(club.command(club.director, "start"));
    club.wait(19);
    CHECK(first_result(club.view()) == "open");
    REQUIRE(club.play_out(600));
    CHECK(club.view().event.pairings.at(0).outcome.value().decision == club::Decision::played);
}

TEST_CASE("a director restored from before the start takes up a guest's table at the next move") {
    Club club{1, 1, 1};
    REQUIRE(club.create(Format::knockout, {.rules = {.match_length = 25}}));
    club.step();
    club.deliver();
    club.director.back_up();
    REQUIRE(club.command(club.director, "start"));
    for (int count = 0; count < 6; ++count) club.step(60);
    club.deliver();
    const std::string id = club.view().table_ids.at(0);
    const int length = club.member(1).table(id).log.size();
    club.director.restore();
    club.director.read(club.director.mailbox);
    for (int count = 0; count < 6; ++count) club.step(60);
    CHECK(club.member(1).table(id).log.size() > length + 2);
    CHECK(club.view().event.field == 2);
}

TEST_CASE("a member who was added after the director's backup still plays") {
    Club club{1, 2, 0};
    REQUIRE(club.create(Format::round_robin, kTimedGame));
    club.step();
    club.deliver();
    club.director.back_up();
    club.admit("m3");
    REQUIRE(club.command(club.director, "add m3@ldb.test"));
    club.step();
    club.deliver();
    REQUIRE(club.command(club.director, "start"));
    club.step();
    club.step();
    club.director.restore();
    club.director.read(club.director.mailbox);
    REQUIRE(club.play_out(2000));
    CHECK(club.view().event.pairings.size() == 3);
}

TEST_CASE("only the director's word pairs, rules or enrols") {
    Duel duel;
    Player& victim = duel.member(2);
    const protocol::Identity& forger = duel.member(1).client().me;
    const app::Table table = victim.table(duel.id);
    const std::size_t sent = duel.world.sent.size();

    protocol::Body ruling = app::stored_packet(table.pairing.value().watch.proof.bytes).body();
    std::get<protocol::Bulletin>(ruling.content).pairings.at(0).winner = 1;
    std::get<protocol::Bulletin>(ruling.content).pairings.at(0).decision = club::Decision::awarded;
    ruling.time += 1000;
    std::get<protocol::Bulletin>(ruling.content).pairings.at(0).revision += 1000;
    for (Player* reader : {&victim, &duel.director})
        reader->read({message_with(Packet::sign(ruling, forger))});
    CHECK(first_result(duel.view()) == "open");
    CHECK(first_result(duel.view(victim)) == "open");

    // A second table for the same pairing, and one for none.
    protocol::Body invite = table.log.at(0).body();
    std::get<protocol::Invite>(invite.content).player.nonce = {duel.world.random_bytes()};
    const Packet second = Packet::sign(invite, forger);
    std::get<protocol::Invite>(invite.content).proposal = {duel.world.random_bytes()};
    for (const Packet& packet : {second, Packet::sign(invite, forger)}) {
        for (Player* reader : {&victim, &duel.director}) reader->read({message_with(packet)});
        CHECK_FALSE(victim.has(packet.id().hex()));
    }
    CHECK(duel.view().table_ids.at(0) == duel.id);

    const Packet quit = write_note(table.state(), protocol::Identity{{duel.world.random_bytes()}},
                                   protocol::Quit{}, duel.world.now);
    duel.director.read({message_with(quit)});
    CHECK(first_result(duel.view()) == "open");
    CHECK(duel.world.sent.size() == sent);
}

TEST_CASE("an event survives its director's crashes, and a restore from any earlier day") {
    for (const unsigned seed : seeds(4)) {
        CAPTURE(seed);
        Club club{seed, 3, 1};
        REQUIRE(club.create(seed % 2 == 0 ? Format::knockout : Format::round_robin, kTimedGame));
        club.director.back_up();
        std::size_t read_then = 0;
        club.step();
        club.deliver();
        REQUIRE(club.command(club.director, "start"));
        const int backup_step = seed % 4 < 2 ? -1 : club.world.below(10);
        for (int count = 0; count < 14; ++count) {
            club.step();
            club.director.take_in({});
            club.director.send(club.world.chance(50) ? Sending::dies_after_handing_over
                                                     : Sending::dies_before_handing_over);
            if (count != backup_step) continue;
            club.director.back_up();
            read_then = club.director.mailbox.size();
        }
        const club::EventView before = club.view();
        club.director.restore();
        const auto& mailbox = club.director.mailbox;
        club.director.read(
            {mailbox.begin() + static_cast<std::ptrdiff_t>(read_then), mailbox.end()});
        REQUIRE(club.play_out(2000));
        const club::EventView after = club.view();
        CHECK(after.event.pairings.size() == (seed % 2 == 0 ? 3 : 6));
        for (std::size_t at = 0; at < before.table_ids.size(); ++at) {
            const club::Pairing& earlier = before.event.pairings[at];
            const auto later =
                std::ranges::find_if(after.event.pairings, [&](const club::Pairing& pairing) {
                    return pairing.first == earlier.first && pairing.second == earlier.second;
                });
            REQUIRE(later != after.event.pairings.end());
            if (earlier.outcome) CHECK(later->outcome.value().winner == earlier.outcome->winner);
            CHECK(later->outcome.value().decision == club::Decision::played);
        }
    }
}

}  // namespace
}  // namespace ldb::sim

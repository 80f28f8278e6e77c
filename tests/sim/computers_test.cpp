// A player with two computers, one mailbox and one folder.
#include <map>
#include <set>

#include "app/folder/copy.h"
#include "app/outbox/guest_tokens.h"
#include "app/pairing_by_hand/proposals.h"
#include "app/play/actions.h"
#include "app/play/trust.h"
#include "app/table/ending.h"
#include "app/table/history.h"
#include "app/table/people.h"
#include "base/format.h"
#include "session/tables/overview.h"
#include "sim/friends.h"

namespace ldb::sim {
namespace {

struct Computers {
    explicit Computers(unsigned seed = 1) : world{seed} {
        desktop.use_folder();
        laptop.become_twin_of(desktop);
    }
    Player& either() { return world.chance(50) ? desktop : laptop; }
    // It reads all the mail that there is, and must have nothing to send.
    Player& new_computer() {
        Player& fresh = world.add("ann");
        fresh.become_twin_of(desktop);
        const std::size_t sent = world.sent.size();
        const std::size_t copies = desktop.folder->size();
        fresh.read(desktop.mailbox);
        REQUIRE(world.sent.size() == sent);
        REQUIRE(desktop.folder->size() == copies);
        return fresh;
    }
    std::string invite_guest() {
        std::string id =
            *start_table(desktop.client(),
                         {.opponent = "gus@ldb.test", .seat = app::kGuestSeat, .terms = kMatch});
        desktop.send();
        return id;
    }

    World world;
    Player& desktop = world.add("ann");
    Player& laptop = world.add("ann");
    Player& bob = world.add("bob");
};

std::string listing_of(Player& player) {
    std::set<std::string> lines;
    for (const app::Listed& table : session::Overview{player.client()}.tables()) {
        lines.insert(fmt::format("{} {} {} {} {}\n", table.id, table.opponent, table.position,
                                 describe(table.situation), table.mine.dice));
    }
    return join({lines.begin(), lines.end()}, "");
}

void play_if_able(World& world, Player& player, const std::string& id) {
    if (player.turn(id).is_mine) REQUIRE(player.say(id, world.choose_command(player.turn(id))));
}

bool has_closed(Player& player, const std::string& id) {
    return player.has(id) && closure_of(player.client(), player.table(id)) != app::Closure::open;
}

TEST_CASE("a table played from two live computers, each sometimes offline, ends alike for all") {
    for (const unsigned seed : seeds()) {
        INFO("LDB_FIRST_SEED=" << seed);
        Computers computers{seed};
        auto& [world, desktop, laptop, bob] = computers;
        const protocol::Terms terms{.rules = {1 + world.below(3)},
                                    .strict = world.chance(40),
                                    .chain_length = 80,
                                    .clock = {world.chance(30) ? 300 * app::kDay : 0}};
        const std::string id =
            world.chance(50) ? bob.invite(desktop, terms) : desktop.invite(bob, terms);
        for (int step = world.below(200); step > 0; --step) {
            Player& computer = computers.either();
            if (world.chance(8)) computer.is_offline = !computer.is_offline;
            if (!computer.is_offline) computer.read(computer.mailbox);
            if (world.chance(3) && !computer.is_offline) computer.lose_database();
            play_if_able(world, computer, id);
            if (world.chance(5) && !world.in_flight.empty()) world.in_flight.pop_front();
            if (world.chance(70)) world.deliver_all();
            play_if_able(world, bob, id);
        }
        desktop.is_offline = laptop.is_offline = false;
        for (int round = 0;
             !has_closed(bob, id) || !has_closed(desktop, id) || !has_closed(laptop, id); ++round) {
            REQUIRE(round < 2000);
            if (world.in_flight.empty()) world.now += 6 * app::kHour;
            for (Player* player : {&desktop, &laptop, &bob}) {
                player->read(round == 0 ? player->mailbox : std::vector<mail::Message>{});
                play_if_able(world, *player, id);
                world.deliver_all();
            }
        }
        REQUIRE_FALSE(bob.table(id).row.disputed);
        REQUIRE(position_of(bob.table(id)).score == position_of(desktop.table(id)).score);
        for (Player* computer : {&desktop, &laptop, &desktop}) computer->read({});
        REQUIRE(listing_of(laptop) == listing_of(desktop));
        REQUIRE(listing_of(computers.new_computer()) == listing_of(desktop));
    }
}

TEST_CASE("either computer sends held dice, and autoroll follows the player") {
    Computers computers;
    auto& [world, desktop, laptop, bob] = computers;
    const std::string id = desktop.invite(bob, {.permanent = true, .chain_length = 999});
    world.deliver_all();
    const auto is_held_from = [&](Player& player) {
        return player.turn(id).is_mine && player.table(id).state().phase == protocol::Phase::decide;
    };
    for (; !is_held_from(bob); world.deliver_all()) {
        Player& mover = bob.turn(id).is_mine ? bob : desktop;
        REQUIRE(mover.say(id, world.plain_command(mover.turn(id))));
    }
    REQUIRE(desktop.say(id, "autoroll on"));
    desktop.is_offline = GENERATE(false, true);
    REQUIRE(bob.say(id, "roll"));
    world.deliver_all();
    REQUIRE(bob.say(id, world.plain_command(bob.turn(id))));
    world.deliver_all();
    CHECK(laptop.turn(id).allows(rules::Verb::move));
    CHECK(laptop.table(id).row.autoroll);
    desktop.is_offline = false;
    desktop.read(desktop.mailbox);
    world.deliver_all();
    CHECK(listing_of(laptop) == listing_of(desktop));
    CHECK_FALSE(contains(laptop.notices() + desktop.notices() + bob.notices(), "refused"));
}

TEST_CASE("a guest gets each mail once, however two computers race for the reply") {
    for (const unsigned seed : seeds()) {
        INFO("LDB_FIRST_SEED=" << seed);
        Computers computers{seed};
        auto& [world, desktop, laptop, bob] = computers;
        const std::string id = computers.invite_guest();
        for (int step = 0; step < 40 && !has_closed(desktop, id); ++step) {
            const std::size_t sent = world.sent.size();
            Player& first = computers.either();
            Player& second = &first == &desktop ? laptop : desktop;
            first.read({});
            second.read({});
            if (first.turn(id).is_mine) {
                // Neither has seen the other's move.
                for (Player* computer : {&first, &second}) {
                    const auto command =
                        rules::parse_command(world.plain_command(computer->turn(id)));
                    if (computer == &first || world.chance(30))
                        REQUIRE(perform(computer->client(), id, *command, {}));
                }
            } else {
                const app::Turn turn =
                    turn_at(first.client(), first.table(id), rules::Side::second);
                const std::string words = step > 0 && world.chance(20)
                                              ? fmt::format("help\n{}", step)
                                              : world.choose_command(turn);
                desktop.mailbox.push_back(reply_to(world.sent.back(), words));
                for (Player* computer : {&first, &second})
                    computer->take_in({desktop.mailbox.back()});
            }
            if (world.chance(50)) second.write_copies();
            for (Player* computer : {&first, &second, &first}) computer->read({});
            REQUIRE(world.sent.size() <= sent + 1);
            REQUIRE(listing_of(laptop) == listing_of(desktop));
            if (turn_at(first.client(), first.table(id), rules::Side::second).is_mine) {
                REQUIRE(
                    contains(world.sent.back().message.message_id,
                             current_token(first.client(), first.table(id), rules::Side::second)));
            }
        }
        Player& fresh = computers.new_computer();
        REQUIRE(listing_of(fresh) == listing_of(desktop));
        REQUIRE_FALSE(contains(fresh.notices(), "guest"));
    }
}

TEST_CASE("a folder that is turned on late gets every table, and a new computer mails nobody") {
    Computers computers;
    auto& [world, desktop, laptop, bob] = computers;
    laptop.is_offline = true;
    desktop.settings.folder.clear();
    desktop.folder = nullptr;
    desktop.restart();
    const std::string played = bob.invite(desktop, kLongMatch);
    world.play(played, 9);
    REQUIRE((bob.turn(played).is_mine ? desktop : bob).say(played, "resend"));
    const std::string declined = world.add("cy").invite(desktop, kMatch);
    REQUIRE(propose_table(bob.client(), desktop.address(), "cy@ldb.test", kMatch));
    bob.send();
    world.deliver_all();
    REQUIRE(desktop.say(declined, "decline"));
    REQUIRE(desktop.say(store::summaries_with(desktop.client().database, 0).at(0).id, "accept"));
    const std::string stopped = computers.invite_guest();
    desktop.mailbox.push_back(reply_to(world.sent.back(), "stop"));
    desktop.read({desktop.mailbox.back()});
    desktop.use_folder();
    desktop.send();
    Player& fresh = computers.new_computer();
    CHECK(session::Overview{fresh.client()}.tables().size() == 4);
    CHECK(listing_of(fresh) == listing_of(desktop));
    CHECK(fresh.notices() == "your mail folder brought 4 tables up to date\n");
}

TEST_CASE("a roll that was seen on one computer cannot be doubled on the other") {
    Computers computers;
    auto& [world, desktop, laptop, bob] = computers;
    const std::string id = desktop.invite(bob, kLongMatch);
    while (world.deliver_all(), !desktop.turn(id).allows(rules::Verb::offer_double)) {
        Player& mover = bob.turn(id).is_mine ? bob : desktop;
        REQUIRE(mover.say(id, world.plain_command(mover.turn(id))));
    }
    REQUIRE(desktop.say(id, "roll"));
    laptop.read({});
    CHECK_CONTAINS(test::refusal(laptop.say(id, "double")), "only before you roll");
}

TEST_CASE("an address counts only in a copy that my key sealed, and an old copy changes nothing") {
    Computers computers;
    auto& [world, desktop, laptop, bob] = computers;
    const std::string id = desktop.invite(bob, kLongMatch);
    world.play(id, 4);
    const mail::Message old = desktop.folder->front();
    app::Copy copy = read_copies(desktop.client(), old.own_text).at(0);
    copy.memo.id = "new";
    copy.memo.facts.address = "thief@ldb.test";
    desktop.folder->push_back({.own_text = text_of(bob.client(), {copy})});
    // My own memo, with another table's packets.
    copy.packets = packets_in(world.sent.back().message);
    const std::string other = text_of(desktop.client(), {copy});
    CHECK(read_copies(desktop.client(), old.own_text.substr(0, old.own_text.find("ldbmemo")) +
                                            other.substr(other.find("ldbmemo")))
              .empty());
    laptop.read({});
    CHECK(laptop.table(id).person->address == "bob@ldb.test");

    store::Person person = *desktop.table(id).person;
    person.new_address = "moved@ldb.test";
    store::put_person(desktop.client().database, person);
    REQUIRE(answer_new_address(desktop.client(), "bob", person.new_address,
                               app::AddressAnswer::use_it));
    desktop.send();
    desktop.folder->push_back(old);
    laptop.read({});
    CHECK(laptop.table(id).person->address == "moved@ldb.test");
}

void read_in_turn(Computers& computers) {
    for (int round = 0; round < 3; ++round) {
        computers.desktop.read({});
        computers.laptop.read({});
    }
    const std::size_t copies = computers.desktop.folder->size();
    computers.desktop.read({});
    computers.laptop.read({});
    REQUIRE(computers.desktop.folder->size() == copies);
}

TEST_CASE("a change made without a look at the folder stays, and a quarrel over an alias ends") {
    Computers computers;
    auto& [world, desktop, laptop, bob] = computers;
    laptop.invite(world.add("bob2"), kMatch);
    REQUIRE(rename_person(laptop.client(), "bob2", "bob"));
    const std::string id =
        *start_table(desktop.client(), {.opponent = bob.address(), .terms = kLongMatch});
    desktop.send();
    world.play(id, 4);
    laptop.read({});
    for (const char* words : {"one", "two"}) {
        REQUIRE(chat(laptop.client(), id, words));
        laptop.send();
    }
    store::Person person = *desktop.table(id).person;
    person.new_address = "moved@ldb.test";
    store::put_person(desktop.client().database, person);
    REQUIRE(answer_new_address(desktop.client(), person.alias, person.new_address,
                               app::AddressAnswer::use_it));
    desktop.send();
    read_in_turn(computers);
    for (Player* computer : {&desktop, &laptop})
        CHECK(computer->table(id).person->address == "moved@ldb.test");
}

TEST_CASE("a key that is trusted on one computer replaces the old one on the other") {
    Computers computers;
    auto& [world, desktop, laptop, bob] = computers;
    const std::string old = desktop.invite(bob, kLongMatch);
    world.play(old, 4);
    Player& reborn = world.add("bob");
    const std::string fresh = reborn.invite(desktop, kMatch);
    world.deliver_all();
    REQUIRE(trust_key(desktop.client(), "bob", fingerprint(reborn.client().me.key())));
    REQUIRE(desktop.say(fresh, "accept"));
    read_in_turn(computers);
    for (Player* computer : {&laptop, &computers.new_computer()}) {
        CHECK(computer->table(old).is_their_key_replaced);
        CHECK(computer->table(fresh).person->id == computer->table(old).person->id);
    }
}

TEST_CASE("a guest's stop that one computer has read drops the other's waiting mail") {
    Computers computers;
    auto& [world, desktop, laptop, bob] = computers;
    const std::string id = computers.invite_guest();
    desktop.read({reply_to(world.sent.back(), "accept")});
    laptop.read({});
    REQUIRE(chat(laptop.client(), id, "hello"));
    const std::size_t sent = world.sent.size();
    desktop.read({reply_to(world.sent.back(), "stop")});
    read_in_turn(computers);
    CHECK(world.sent.size() == sent);
}

TEST_CASE("a new computer does not accept what the user has left unanswered") {
    Computers computers;
    auto& [world, desktop, laptop, bob] = computers;
    const std::string answered = bob.invite(desktop, kMatch);
    const std::string left = bob.invite(desktop, kMatch);
    world.deliver_all();
    REQUIRE(desktop.say(answered, "accept"));
    CHECK(computers.new_computer().turn(left).allows(rules::Verb::accept));
}

}  // namespace
}  // namespace ldb::sim

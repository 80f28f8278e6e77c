// Particular sequences of mail between real clients.
#include <algorithm>

#include "app/intake/reconstruct.h"
#include "app/pairing_by_hand/proposals.h"
#include "app/play/actions.h"
#include "app/play/announcements.h"
#include "app/table/ending.h"
#include "app/table/history.h"
#include "app/table/listing.h"
#include "app/time/timers.h"
#include "sim/friends.h"
#include "support/catch.h"

namespace ldb::sim {
namespace {

using app::Closure;
using protocol::Packet;
using test::refusal;

constexpr int kToTheEnd = 100'000;
void rebuild(Player& player, const std::string& dump) {
    store::Transaction transaction{player.client().database};
    REQUIRE(refusal(reconstruct(player.client(), packets_in({.texts = {dump}}))).empty());
    transaction.commit();
}

int count_of_kind(const World& world, std::string_view kind) {
    int count = 0;
    for (const Mail& mail : world.sent) {
        for (const Packet& packet : packets_in(mail.message)) {
            count += kind_of(packet->content) == kind ? 1 : 0;
        }
    }
    return count;
}

TEST_CASE("a table rebuilt at any point is the one that was lost, and plays on") {
    Friends friends{GENERATE(1U, 2U)};
    const std::string id = friends.begin(
        {.rules = {.match_length = 9}, .strict = friends.world.chance(50), .chain_length = 30}, 2);
    while (friends.closure(friends.ann) == Closure::open) {
        for (auto [loser, helper] :
             {std::pair{&friends.ann, &friends.bob}, {&friends.bob, &friends.ann}}) {
            const app::Table before = loser->table(id);
            loser->lose_database();
            rebuild(*loser, *dump_tables(helper->client(), loser->settings.my_name));
            const app::Table after = loser->table(id);
            REQUIRE(after.state().head == before.state().head);
            REQUIRE(after.me() == before.me());
            REQUIRE(after.person->address == helper->address());
        }
        friends.move(friends.mover());
        friends.world.deliver_all();
    }
    CHECK(friends.bob.table(id).state().head == friends.ann.table(id).state().head);
}

TEST_CASE("a truncated dump is made whole from the mailbox") {
    Friends friends;
    const std::string id = friends.begin(kLongMatch, 6);
    const std::string early = *dump_tables(friends.ann.client(), "bob");
    friends.world.play(id, 20);
    const std::size_t sent = friends.world.sent.size();
    friends.bob.lose_database();
    friends.bob.read(friends.bob.mailbox);
    CHECK(friends.world.sent.size() == sent);
    CHECK_FALSE(friends.bob.has(id));
    CHECK_CONTAINS(friends.bob.notices(), "ldb -reconstruct");

    rebuild(friends.bob, early);
    CHECK_FALSE(friends.bob.turn(id).is_mine);
    friends.bob.send();
    friends.world.deliver_all();
    CHECK(friends.bob.table(id).state().head == friends.ann.table(id).state().head);
}

TEST_CASE("an invitation replayed after a loss gets a new chain") {
    Friends friends;
    const std::string id = friends.begin(kMatch, 2);
    const auto anchor = [&] { return friends.bob.table(id).state().seats.second.player.anchor; };
    const protocol::Link first = anchor();
    friends.bob.lose_database();
    friends.bob.read({friends.bob.mailbox.front()});
    REQUIRE(friends.bob.say(id, "accept"));
    CHECK(anchor() != first);
}

TEST_CASE("chat, a new address and leaving give one result in whatever order they cross a move") {
    std::set<std::string> results;
    std::array<std::size_t, 4> order{0, 1, 2, 3};
    do {
        Friends friends;
        const std::string id = friends.begin(kLongMatch, 8);
        Player& leaver = friends.waiter();
        Player& stayer = friends.mover();
        friends.move(stayer);
        REQUIRE(chat(leaver.client(), id, "I must go"));
        leaver.send();
        leaver.client().settings.my_address = *Address::parse("moved@ldb.test");
        REQUIRE(announce_address(leaver.client()));
        leaver.send();
        REQUIRE(leaver.say(id, "leave"));
        const std::deque<Mail> crossing = std::exchange(friends.world.in_flight, {});
        REQUIRE(crossing.size() == order.size());
        for (const std::size_t index : order) friends.world.deliver(crossing[index]);
        friends.world.deliver_all();

        const app::Table table = stayer.table(id);
        REQUIRE(friends.closure(stayer) == Closure::forfeited);
        REQUIRE(match_of(table) == match_of(leaver.table(id)));
        REQUIRE(table.person->address == leaver.address());
        results.insert(table.state().head.hex() + table.person->new_address +
                       join(said_since(table, 0, table.them()), ""));
    } while (std::ranges::next_permutation(order).found);
    REQUIRE(results.size() == 1);
    CHECK_CONTAINS(*results.begin(), "moved@ldb.testI must go");
}

TEST_CASE("leaving forfeits the game at full value and the match; if both leave, nothing") {
    Friends friends;
    const std::string id = friends.begin(kMatch, 4);
    REQUIRE(friends.bob.say(id, "leave"));
    const bool both = GENERATE(false, true);
    if (both) REQUIRE(friends.ann.say(id, "leave"));
    friends.world.deliver_all();
    const store::Tally won = app::standings(friends.ann.client().database).total.won;
    CHECK(won.points == (both ? 0 : 3 * friends.ann.table(id).state().position.cube.value));
    CHECK(won.matches == (both ? 0 : 1));
    CHECK(friends.closure(friends.bob) == (both ? Closure::called_off : Closure::forfeited));
}

TEST_CASE("a player who is restored to before they left learns of it from the opponent") {
    Friends friends;
    const std::string id = friends.begin(kLongMatch, 8);
    Player& leaver = friends.waiter();
    leaver.back_up();
    REQUIRE(leaver.say(id, "leave"));
    friends.world.deliver_all();
    leaver.restore();
    REQUIRE(leaver.say(id, "resend"));
    friends.world.deliver_all();
    CHECK(friends.closure(leaver) == Closure::forfeited);
}

TEST_CASE("a lost refusal is sent again to a friend, and not to a stranger") {
    const bool is_known = GENERATE(false, true);
    Friends friends;
    if (is_known) friends.begin(kMatch, 2);
    friends.bob.client().settings.accept = app::Trust::none;
    friends.id = friends.ann.invite(friends.bob, kMatch);
    friends.world.deliver_all();
    REQUIRE(friends.bob.say(friends.id, "decline"));
    friends.world.in_flight.clear();
    REQUIRE(friends.ann.say(friends.id, "resend"));
    friends.world.deliver_all();
    CHECK(friends.closure(friends.ann) == (is_known ? Closure::called_off : Closure::open));
}

TEST_CASE("a shorter timeout applies to a table that is already waiting") {
    Friends friends;
    friends.begin(kMatch, 4);
    Player& waiter = friends.waiter();
    waiter.client().settings.timeout_days = 1;
    friends.world.now += 2 * app::kDay;
    follow_timeout(waiter.client());
    waiter.read({});
    CHECK(count_of_kind(friends.world, "ask") == 1);
}

TEST_CASE("a stranger's mail draws no mail until the user consents") {
    Friends friends;
    Player& director = friends.world.add("dee");
    const std::string id = friends.ann.invite(friends.bob, kMatch);
    REQUIRE(friends.ann.say(id, "resend"));
    REQUIRE(propose_table(director.client(), friends.bob.address(), "victim@ldb.test", kMatch));
    director.send();
    for (int day = 0; day < 40; ++day, friends.world.now += app::kDay) {
        friends.ann.read({});
        friends.world.deliver_all();
        friends.bob.read({});
    }
    for (const Mail& mail : friends.world.sent) CHECK(mail.to == friends.bob.address());
    CHECK(store::count_pending(friends.bob.client().database) == 0);
    CHECK_CONTAINS(refusal(friends.bob.say(id, "accept")), "expired");
}

TEST_CASE("a known key is accepted unasked, but not when it names a third party") {
    Friends friends;
    friends.begin(kMatch, 2);
    const std::string plain = friends.ann.invite(friends.bob, kMatch);
    const std::string telling = friends.ann.invite(
        friends.bob, {.chain_length = 9, .notify = *Address::parse("third@ldb.test")});
    friends.world.deliver_all();
    CHECK(friends.bob.table(plain).log.size() > 1);
    CHECK(friends.bob.turn(telling).allows(rules::Verb::accept));
    CHECK_CONTAINS(friends.bob.notices(), "results mailed to third@ldb.test");
}

TEST_CASE("an address announced while the invitation waits is not lost") {
    Friends friends;
    const std::string id = friends.ann.invite(friends.bob, kMatch);
    friends.ann.client().settings.my_address = *Address::parse("moved@ldb.test");
    REQUIRE(announce_address(friends.ann.client()));
    friends.ann.send();
    friends.world.deliver_all();
    REQUIRE(friends.bob.say(id, "accept"));
    CHECK(friends.bob.table(id).person->new_address == "moved@ldb.test");
}

TEST_CASE("a forfeit that a finishing packet has crossed is reported again, as it really ended") {
    Friends friends;
    Player& director = friends.world.add("dee");
    const std::string id = friends.begin(
        {.rules = {.match_length = 1}, .chain_length = 99, .notify = director.settings.my_address},
        2);
    friends.move(friends.mover());
    friends.world.deliver_all();
    Player& loser = friends.mover();
    Player& winner = friends.waiter();
    REQUIRE(loser.say(id, "resign"));
    friends.world.deliver_all();
    REQUIRE(loser.say(id, "leave"));
    REQUIRE(winner.say(id, "agree"));
    friends.world.deliver_all();
    CHECK_CONTAINS(director.notices(), "the two reports agree.\n");
    CHECK(director.notices().ends_with("confirms the result of the match.\n"));
}

TEST_CASE("pending invitations are limited") {
    World world{1};
    Player& bob = world.add("bob");
    Player& spammer = world.add("sam");
    for (int i = 0; i <= app::kMostPending; ++i) spammer.invite(bob, {.chain_length = 1});
    world.deliver_all();
    CHECK(store::count_pending(bob.client().database) == app::kMostPending);
    CHECK_CONTAINS(bob.notices(), "the limit of 50");
}

TEST_CASE("strangers do not crowd out an address in the people file, which has its own limit") {
    Friends friends;
    store::Database& database = friends.bob.client().database;
    store::Person ann{.alias = "ann", .address = friends.ann.address()};
    put_person(database, ann);
    Player& spammer = friends.world.add("sam");
    for (int i = 0; i < app::kMostPending; ++i) spammer.invite(friends.bob, {.chain_length = 1});
    for (int i = 0; i <= app::kPendingKeptForEach; ++i) {
        friends.ann.invite(friends.bob, {.chain_length = 1});
    }
    friends.world.deliver_all();
    CHECK(store::count_pending(database) == app::kMostPending + app::kPendingKeptForEach);
    CHECK_CONTAINS(friends.bob.notices(), "an invitation from ann@ldb.test was ignored");
}

TEST_CASE("a name that is both a game's and an alias is refused") {
    Friends friends;
    app::Client& ann = friends.ann.client();
    const std::string practice =
        *start_table(ann, {.seat = app::kComputerSeat, .terms = kMatch, .title = "bob"});
    CHECK(*app::find_game(ann.database, "bob") == practice);
    friends.begin(kMatch, 2);
    CHECK_CONTAINS(refusal(app::find_game(ann.database, "bob")), "fits several tables");
}

TEST_CASE("a listed director's proposal makes one table, and each player reports each game once") {
    Friends friends{3};
    Player& director = friends.world.add("dee");
    friends.ann.client().settings.directors = {fingerprint(director.client().me.key())};
    protocol::Terms terms = kMatch;
    terms.notify = director.settings.my_address;
    REQUIRE(propose_table(director.client(), friends.ann.address(), friends.bob.address(), terms));
    director.send();
    friends.world.in_flight.push_back(friends.world.in_flight.front());
    friends.world.deliver_all();
    const auto tables = store::all_summaries(friends.ann.client().database);
    REQUIRE(tables.size() == 1);
    friends.world.play(tables[0].id, kToTheEnd);
    for (Player& player : friends.world.players) player.read(player.mailbox);

    const auto games = std::ssize(results_of(friends.ann.table(tables[0].id)));
    CHECK(count_of_kind(friends.world, "result") == 2 * games);
    const std::string seen = director.notices();
    // Besides, that the table has begun, and each player's result of the match.
    CHECK(std::ssize(split_lines(seen)) == 2 * games + 3);
    CHECK_CONTAINS(seen, "the two reports agree");
    CHECK_FALSE(contains(seen, "DISAGREE"));
}

TEST_CASE("a director is told when two reports differ") {
    Friends friends;
    Player& director = friends.world.add("dee");
    protocol::Report report{
        .keys = {friends.ann.client().me.key(), friends.bob.client().me.key()},
        .addresses = {friends.ann.settings.my_address, friends.bob.settings.my_address}};
    const protocol::Id table{friends.world.random_bytes()};
    director.read(
        {message_with(Packet::sign({table, 9, table, {}, report}, friends.ann.client().me))});
    report.outcome.winner = rules::Side::second;
    director.read(
        {message_with(Packet::sign({table, 9, table, {}, report}, friends.bob.client().me))});
    CHECK_CONTAINS(director.notices(),
                   "DISAGREE. bob@ldb.test says: bob@ldb.test beat ann@ldb.test");
}

TEST_CASE("a permanent series goes on until a player says last, and ends with that match") {
    Friends friends;
    const std::string id =
        friends.begin({.rules = {.match_length = 2}, .permanent = true, .chain_length = 2000}, 120);
    const auto matches = [&] {
        return std::ranges::count(results_of(friends.ann.table(id)), true,
                                  &app::GameResult::ends_match);
    };
    const auto before = matches();
    REQUIRE(before > 0);
    REQUIRE(friends.mover().say(id, "last"));
    friends.world.play(id, kToTheEnd);
    CHECK(matches() == before + 1);
    CHECK(friends.closure(friends.bob) == Closure::finished);
}

TEST_CASE("a table's last packet is recovered by the side that waits for it") {
    Friends friends;
    const std::string id = friends.begin({.rules = {.match_length = 1}, .chain_length = 300}, 2);
    friends.move(friends.mover());
    friends.world.deliver_all();
    Player& loser = friends.mover();
    Player& winner = friends.waiter();
    REQUIRE(loser.say(id, "resign gammon"));
    friends.world.deliver_all();
    REQUIRE(winner.say(id, "agree"));
    friends.world.in_flight.clear();
    friends.world.now += app::kDay;
    loser.read({});
    friends.world.deliver_all();
    CHECK(friends.closure(loser) == Closure::finished);
}

TEST_CASE("asks are answered only so often") {
    Friends friends;
    const std::string id = friends.begin(kMatch, 4);
    for (int i = 0; i < 20; ++i) REQUIRE(friends.waiter().say(id, "resend"));
    friends.world.deliver_all();
    CHECK(count_of_kind(friends.world, "answer") == 6);
}

TEST_CASE("two programs end a permanent series by themselves") {
    Friends friends;
    friends.bob.client().settings.accept = app::Trust::all;
    for (Player* player : {&friends.ann, &friends.bob}) {
        player->client().is_program = true;
        player->client().settings.level = engine::Level::beginner;
    }
    friends.id = friends.ann.invite(friends.bob, {.permanent = true, .chain_length = 2000});
    for (; !friends.world.in_flight.empty(); friends.world.in_flight.pop_front()) {
        friends.world.deliver(friends.world.in_flight.front());
    }
    CHECK(friends.closure(friends.ann) == Closure::finished);
    CHECK(results_of(friends.ann.table(friends.id)).size() == 1);
    CHECK_CONTAINS(friends.world.sent.back().message.texts[0], "is a program");
}

}  // namespace
}  // namespace ldb::sim

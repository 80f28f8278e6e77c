// Links that are held back, and the players who are rolled for.
#include "app/play/actions.h"
#include "app/table/history.h"
#include "base/text.h"
#include "engine/search/cube_nearness.h"
#include "protocol/armor.h"
#include "rules/ids.h"
#include "session/tables/reports.h"
#include "session/tables/viewing.h"
#include "sim/friends.h"

namespace ldb::sim {
namespace {

using engine::CubeConcern;
using protocol::Phase;
using rules::Verb;

// With no double, and from one game to the next.
struct Rollers : Friends {
    explicit Rollers(protocol::Terms terms = {}) {
        terms.permanent = true;
        terms.chain_length = 2000;
        begin(terms, 2);
    }

    Phase phase() { return ann.table(id).state().phase; }
    void step() {
        Player& player = mover();
        REQUIRE(player.say(id, world.plain_command(player.turn(id))));
        world.deliver_all();
    }
    void play_until(Phase wanted) {
        while (phase() != wanted || !mover().turn(id).allows(Verb::offer_double)) step();
    }
};

TEST_CASE("a link is held back just where the sight of the roll could matter") {
    Rollers table;
    std::set<bool> seen;
    for (int count = 0; count < 150; ++count, table.step()) {
        const app::Turn turn = table.mover().turn(table.id);
        if (!turn.allows(Verb::offer_double)) continue;
        const bool matters = can_cube_matter(turn.position, CubeConcern::peeking);
        REQUIRE((table.phase() == Phase::decide) == matters);
        seen.insert(matters);
    }
    CHECK(seen.size() == 2);
}

TEST_CASE("nothing shows that a link is held back until the player rolls, and then the wait does") {
    Rollers table;
    const Phase phase = GENERATE(Phase::turn, Phase::decide);
    table.play_until(phase);
    Player& roller = table.mover();
    const auto view = [&] { return session::view_of(roller.client(), roller.table(table.id)); };
    CHECK(view().verbs == std::vector{Verb::roll, Verb::offer_double, Verb::resign});
    CHECK(view().status == "your turn");
    CHECK(view().dice_assurance == "all rolls checked");
    CHECK(session::snapshot_of(roller.client(), table.id).listed.mine.dice.empty());
    CHECK_CONTAINS(table.world.sent.back().message.own_text, "It is your turn. Run ldb to play");
    CHECK(session::view_of(table.waiter().client(), table.waiter().table(table.id)).status ==
          "their turn");

    const std::vector<std::string> story = view().events;
    REQUIRE(roller.say(table.id, "roll"));
    CHECK(view().events == story);
    CHECK(view().awaits_dice == (phase == Phase::decide));
    if (view().awaits_dice) {
        CHECK_CONTAINS(test::refusal(roller.say(table.id, "double")), "have not come yet");
        table.world.deliver_all();
        CHECK(roller.notices().ends_with("Your dice have come.\n"));
    }
    CHECK(view().allows(Verb::move));
}

TEST_CASE("at a strict table only the player who has asked waits for dice") {
    Rollers table{{.strict = true}};
    table.play_until(Phase::decide);
    Player& roller = table.mover();
    Player& giver = table.waiter();
    const auto status = [&](Player& player) {
        return session::view_of(player.client(), player.table(table.id)).status;
    };
    REQUIRE(roller.say(table.id, "roll"));
    CHECK(status(roller) == "waiting for your dice");
    CHECK_CONTAINS(session::table_row(session::snapshot_of(roller.client(), table.id).listed),
                   "you are waiting for your dice");
    CHECK(status(giver) == "their turn");
    giver.read({table.world.in_flight.back().message});
    CHECK(status(giver) == "their turn");
}

TEST_CASE("the wait for a held link costs the roller no time, even if the request is lost") {
    Rollers table{{.clock = {30 * app::kDay, 0}}};
    table.play_until(Phase::decide);
    Player& roller = table.mover();
    const auto left = [&] {
        const app::Table mine = roller.table(table.id);
        return mine.clock.value().left[mine.me()];
    };
    const protocol::Time before = left();
    REQUIRE(roller.say(table.id, "roll"));
    if (GENERATE(false, true)) table.world.in_flight.clear();
    table.world.now += 5 * app::kDay;
    roller.read({});
    table.world.deliver_all();
    CHECK(roller.turn(table.id).allows(Verb::move));
    CHECK(left() == before);
}

TEST_CASE("whoever is slow to send the dice pays for what goes beyond the increment") {
    Rollers table{{.clock = {30 * app::kDay, app::kDay}}};
    table.play_until(Phase::decide);
    Player& giver = table.waiter();
    const auto left = [&] {
        const app::Table mine = giver.table(table.id);
        return mine.clock.value().left[mine.me()];
    };
    const protocol::Time before = left();
    REQUIRE(table.mover().say(table.id, "roll"));
    const int days = GENERATE(1, 5);
    table.world.in_flight.back().message.arrived = table.world.now;
    table.world.now += days * app::kDay;
    table.world.deliver_all();
    CHECK(left() == before - (days - 1) * app::kDay);
}

TEST_CASE("a request for the dice travels with other mail to that opponent") {
    Rollers table;
    table.play_until(Phase::decide);
    Player& roller = table.mover();
    const Player& giver = table.waiter();
    const std::size_t sent = table.world.sent.size();
    REQUIRE(perform(roller.client(), table.id, {Verb::roll}, {}));
    roller.invite(giver, kMatch);
    CHECK(table.world.sent.size() == sent + 1);
    table.world.deliver_all();
    CHECK(roller.turn(table.id).allows(Verb::move));
}

TEST_CASE("with autoroll on every turn is one mail, and off counts from the next packet") {
    Rollers table{{.strict = GENERATE(false, true)}};
    auto& [world, ann, bob, id] = static_cast<Friends&>(table);
    for (Player* player : {&ann, &bob}) REQUIRE(player->say(id, "autoroll on"));
    world.deliver_all();
    for (int count = 0; count < 3; ++count) table.step();
    const int first = ann.table(id).log.size();
    for (int count = 0; count < 100; ++count) {
        REQUIRE(table.mover().turn(id).allows(Verb::move));
        table.step();
    }
    const protocol::Log log = ann.table(id).log;
    for (int seq = first; seq < log.size(); ++seq)
        REQUIRE(log.at(seq).as<protocol::Roll>() == nullptr);

    while (log.results().size() == ann.table(id).log.results().size()) table.step();
    for (int count = 0; count < 2; ++count) table.step();
    Player& player = table.mover();
    REQUIRE(player.say(id, "autoroll off"));
    CHECK_CONTAINS(test::refusal(player.say(id, "double")), "autoroll has given up this double");
    for (int count = 0; count < 2; ++count) table.step();
    CHECK(player.say(id, "double"));
}

TEST_CASE("an invitation of an earlier version is accepted as a strict table") {
    Friends friends;
    auto& [world, ann, bob, id] = friends;
    protocol::Body body = ann.table(ann.invite(bob, kMatch)).log.at(0).body();
    body.version = GENERATE(1, 2, 3);
    const protocol::Packet invite = protocol::Packet::sign(body, ann.client().me);
    bob.read({message_with(invite)});
    REQUIRE(bob.say(invite.id().hex(), "accept"));
    CHECK(bob.table(invite.id().hex()).terms().strict == (body.version < 3));
}

TEST_CASE("an invitation of a later version says so, and changes nothing") {
    Friends friends;
    auto& [world, ann, bob, id] = friends;
    const std::string bytes = ann.table(ann.invite(bob, kMatch)).log.at(0).bytes();
    const std::size_t sent = world.sent.size();
    bob.read({{.from = ann.address(),
               .texts = {protocol::armor(replace_all(bytes, "version 3", "version 4"))}}});
    CHECK_CONTAINS(bob.notices(), "comes from a newer ldb; upgrade");
    CHECK(store::all_summaries(bob.client().database).empty());
    CHECK(store::all_people(bob.client().database).empty());
    CHECK(world.sent.size() == sent);
}

TEST_CASE("greedy rolls on where a double would be absurd") {
    World world{1};
    Player& ann = world.add("ann");
    const auto race = rules::parse_position("XGID=----EEE-------------bbbbb-:0:0:1:00:0:0:0:0:10");
    const std::string id =
        *start_table(ann.client(),
                     {.seat = app::kComputerSeat,
                      .terms = {.chain_length = 99, .start = rules::gnu_id({.board = race->board})},
                      .level = engine::Level::expert});
    REQUIRE(ann.turn(id).allows(Verb::offer_double));
    REQUIRE(ann.say(id, "greedy"));
    CHECK(ann.turn(id).allows(Verb::take));
}

TEST_CASE("a guest is asked about the cube as they wish, and by default only when it is close") {
    const auto [wish, asks_when_absurd, asks_when_close] =
        GENERATE(table<std::string, bool, bool>({{"board", false, true},
                                                 {"always ask me", true, true},
                                                 {"Ask me when it's close", false, true},
                                                 {"always roll for me", false, false}}));
    INFO(wish);
    World world{1};
    Player& ann = world.add("ann");
    const std::string id =
        *start_table(ann.client(), {.opponent = "gus@ldb.test",
                                    .seat = app::kGuestSeat,
                                    .terms = {.permanent = true, .chain_length = 999}});
    ann.send();
    CHECK_CONTAINS(replace_all(world.sent.back().message.own_text, "\n", " "),
                   "only if a double is worth a thought");
    const auto guests_turn = [&] {
        return turn_at(ann.client(), ann.table(id), rules::Side::second);
    };
    const auto reply = [&](const std::string& words) {
        ann.read({reply_to(world.sent.back(), words)});
    };
    reply("accept");
    while (ann.turn(id).is_mine) REQUIRE(ann.say(id, world.plain_command(ann.turn(id))));
    if (wish != "board") reply("always ask me");
    reply(wish);
    std::set<bool> seen;
    for (int count = 0; count < 60; ++count) {
        while (guests_turn().is_mine) reply(world.plain_command(guests_turn()));
        while (ann.turn(id).is_mine) REQUIRE(ann.say(id, world.plain_command(ann.turn(id))));
        const protocol::State state = ann.table(id).state();
        if (state.phase != Phase::turn) continue;
        const bool is_close = can_cube_matter(state.position, CubeConcern::asking);
        REQUIRE(guests_turn().allows(Verb::roll) ==
                (is_close ? asks_when_close : asks_when_absurd));
        seen.insert(is_close);
    }
    CHECK(seen.size() == 2);
}

}  // namespace
}  // namespace ldb::sim

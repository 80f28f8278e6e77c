#include "app/table/shortcuts.h"
#include "app/memory/facts.h"
#include "app/table/history.h"
#include "sim/friends.h"

namespace ldb::sim {
namespace {

TEST_CASE("a log taken up from its checkpoint is the log that all its packets make") {
    Friends friends{GENERATE(1U, 2U)};
    const protocol::Terms terms{
        .rules = {.match_length = 3, .crawford = true}, .permanent = true, .chain_length = 2100};
    friends.begin(terms, 2);
    int resumed = 0;
    for (int length = 10; length < 300; length += 7) {
        friends.world.play(friends.id, length);
        const protocol::Log whole = friends.bob.table(friends.id).log;
        friends.ann.restart();
        const app::Table table = friends.ann.table(friends.id);
        resumed += app::find_checkpoint(friends.ann.client().database,
                                        friends.ann.client().me.seed(), whole.cut_to(2).state())
                       ? 1
                       : 0;
        REQUIRE(table.state().position == whole.state().position);
        REQUIRE(results_of(table).size() == whole.results().size());
        REQUIRE(match_of(table) == match_of(friends.bob.table(friends.id)));
        REQUIRE(table.log.cut_to(length / 2).state().head == whole.at(length / 2 - 1).id());
    }
    CHECK(resumed > 20);
}

TEST_CASE("a move needs no packet from before the last two games, and a replay misses it") {
    Friends friends;
    const std::string id = friends.begin({.permanent = true, .chain_length = 400}, 300);
    Player& mover = friends.mover();
    store::remove_packet(mover.client().database, mover.table(id).log.at(5).id().hex());
    mover.restart();
    friends.move(mover);
    CHECK(friends.world.in_flight.size() == 1);
    CHECK_THROWS_AS(match_of(mover.table(id)), store::Damaged);
}

TEST_CASE("the game file gives away no dice, and a damaged shortcut changes none") {
    Friends friends;
    const std::string id = friends.begin({.permanent = true, .chain_length = 3000}, 200);
    Player& mover = friends.mover();
    const app::Table table = mover.table(id);
    const protocol::Nonce nonce = table.state().seats[table.me()].player.nonce;
    const protocol::Chain walked{mover.client().me, nonce, 3000};
    store::Database& database = mover.client().database;
    const auto kept = app::find_chain(database, mover.client().me, nonce, 3000).value();
    for (const int index : {0, 3000, 1976, 1975, 952, 1})
        CHECK(kept.link(index) == walked.link(index));
    for (const auto& name :
         {app::facts::chain(nonce), app::facts::checkpoint(table.state().table)}) {
        std::string sealed = store::fact(database, name);
        CHECK_FALSE(contains(sealed, walked.link(3000).bytes()));
        sealed.back() ^= 1;
        store::set_fact(database, name, sealed);
    }
    mover.restart();
    friends.world.play(id, 206);
    CHECK(friends.ann.table(id).state().head == friends.bob.table(id).state().head);
}

}  // namespace
}  // namespace ldb::sim

#include "app/play/engine_turns.h"
#include "app/play/actions.h"
#include "app/play/practice.h"
#include "sim/friends.h"
#include "store/schema.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace ldb::sim {
namespace {

// A game file on disk, which a second ldb can open too.
struct AgainstComputer {
    AgainstComputer()
        : id{*start_table(client, {.seat = app::kComputerSeat, .terms = {.chain_length = 99}})} {}

    app::Turn turn() {
        const app::Table table = read_table(client, id);
        return turn_at(client, table, table.me());
    }
    Status play() {
        if (turn().allows(rules::Verb::roll)) REQUIRE(perform(client, id, {rules::Verb::roll}, {}));
        return perform(client, id, *rules::parse_command(world.choose_command(turn())), {});
    }
    app::Client client_of(store::Database& opened) {
        return {*app::parse_settings("", "", ""),
                opened,
                {},
                {[this] { return world.now; }, [this] { return world.random_bytes(); }}};
    }

    World world{2};
    test::Scratch scratch;
    store::Database database = store::open_game_file(scratch.path("games"));
    store::Database other_database = store::open_game_file(scratch.path("games"));
    app::Client client = client_of(database);
    app::Client other = client_of(other_database);
    std::string id;
};

TEST_CASE("while the engine thinks, my move is committed and another ldb can write") {
    AgainstComputer game;
    const int length = game.client.log(game.id).size();
    game.other_database.run_script("PRAGMA busy_timeout = 0");
    int length_seen = 0;
    game.client.stop_request = [&] {
        if (length_seen > 0) return false;
        CHECK(save_as(game.other, game.id, "meanwhile"));
        length_seen = game.other.log(game.id).size();
        return false;
    };
    REQUIRE(game.play());
    CHECK(length_seen == length + 1);
    CHECK(game.turn().is_mine);
    CHECK(read_table(game.client, game.id).row.title == "meanwhile");
}

TEST_CASE("a turn that was stopped stays the engine's, and is played later") {
    AgainstComputer game;
    game.client.stop_request = [] { return true; };
    REQUIRE(game.play());
    CHECK(game.turn().verbs.empty());
    CHECK(app::is_computer_to_move(game.database));
    resume_computer(game.other);
    CHECK(game.turn().is_mine);
    CHECK_FALSE(app::is_computer_to_move(game.database));
}

TEST_CASE("a move that has been stored is not refused because the engine's answer cannot be") {
    AgainstComputer game;
    game.database.run_script("PRAGMA busy_timeout = 0");
    std::optional<store::Transaction> busy;
    game.client.stop_request = [&] {
        if (!busy) busy.emplace(game.other_database);
        return false;
    };
    CHECK(game.play());
    busy.reset();
    CHECK(app::is_computer_to_move(game.database));
}

TEST_CASE("the engine's answer is dropped if the move was taken back meanwhile") {
    AgainstComputer game;
    const protocol::Id head = game.client.log(game.id).state().head;
    bool is_taken_back = false;
    game.client.stop_request = [&] {
        if (!std::exchange(is_taken_back, true)) CHECK(take_back(game.other, game.id));
        return false;
    };
    REQUIRE(game.play());
    CHECK(is_taken_back);
    CHECK(game.client.log(game.id).state().head == head);
}

}  // namespace
}  // namespace ldb::sim

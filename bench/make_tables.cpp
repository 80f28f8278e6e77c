// Fills a home with tables for bench/speed.py, through the real client.
// usage: ldb-make-tables HOME OPEN FINISHED [PACKETS]
// With PACKETS, the last table is a series that has run for that many.

#include "app/home/workspace.h"
#include "app/play/actions.h"
#include "app/play/invitations.h"
#include "app/table/ending.h"
#include "app/table/turn.h"
#include "base/format.h"
#include "base/text.h"
#include "bench/post.h"
#include "rules/legal_plays.h"
#include "store/schema.h"

namespace ldb {
namespace {

using app::Client;
using rules::Verb;

constexpr int kTablesWithEachOpponent = 50;

// An open table is left with my dice rolled. A finished one ends in an early resignation.
void play_table(Client& me, Client& them, int chain_length, bool finishes, int packets) {
    const std::string id =
        *start_table(me, {.opponent = them.settings.my_address.text(),
                          .terms = {.permanent = packets > 0, .chain_length = chain_length}});
    for (Client* mover = &them;; mover = mover == &me ? &them : &me) {
        carry_mail(mover == &me ? them : me, *mover);
        const app::Table table = load_table(*mover, id);
        const app::Turn turn = turn_at(*mover, table, table.me());
        if (closure_of(*mover, table) != app::Closure::open && mover == &me) return;
        if (!turn.is_mine) continue;
        rules::Command command{finishes && turn.allows(Verb::resign) ? Verb::resign
                                                                     : turn.verbs[0]};
        const bool is_ready =
            command.verb == Verb::roll && mover == &me && table.log.size() >= packets;
        if (command.verb == Verb::roll) {
            require(perform(*mover, id, command, {}));
            // The dice may have to come from the other player.
            if (!turn_at(*mover, load_table(*mover, id), table.me()).is_mine) continue;
            if (is_ready) return;
            command.verb = Verb::move;
        }
        if (command.verb == Verb::move) {
            const rules::Position position =
                turn_at(*mover, load_table(*mover, id), table.me()).position;
            const auto plays = legal_plays(position.board, position.dice.value());
            command = rules::Command::to_play(plays.empty() ? rules::Play{} : plays[0].play);
        }
        require(perform(*mover, id, command, {}));
    }
}

void fill(const std::string& home, int open, int finished, int packets) {
    const auto workspace = *app::Workspace::open(*app::load_settings(home, home + "/.ldbrc"));
    Client& me = workspace->client();
    store::Transaction transaction{me.database};
    for (int made = 0; made < open + finished;) {
        auto database = store::open_game_file(":memory:");
        const std::string settings =
            fmt::format("myname=P{0}\nmyaddr=p{0}@ldb.test\naccept=all", made);
        Client them{*app::parse_settings(settings, "", ""),
                    database,
                    {protocol::random_bytes()},
                    app::Surroundings::real()};
        do {
            // Only the last table, where the timed move is made, needs a chain of full length.
            const bool is_last = made + 1 == open + finished;
            play_table(me, them, is_last ? protocol::kLongestChain : 16, made < finished,
                       is_last ? packets : 0);
        } while (++made % kTablesWithEachOpponent != 0 && made + 1 < open + finished);
    }
    transaction.commit();
    workspace->write_files();
    app::take_notices(me.database);
}

}  // namespace
}  // namespace ldb

int main(int count, char** words) try {
    constexpr int kMost = 1'000'000;
    if (count != 4 && count != 5)
        throw std::runtime_error{"usage: ldb-make-tables HOME OPEN FINISHED [PACKETS]"};
    ldb::fill(words[1], ldb::parse_int(words[2], 1, kMost).value(),
              ldb::parse_int(words[3], 0, kMost).value(),
              count == 5 ? ldb::parse_int(words[4], 0, kMost).value() : 0);
    return 0;
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
}

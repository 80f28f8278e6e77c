// Counts how often a player must sit down to a match, with and without autosend and greedy.
// usage: ldb-bench-sittings MATCHES

#include <random>

#include "app/play/actions.h"
#include "app/play/engine_turns.h"
#include "app/play/invitations.h"
#include "app/table/turn.h"
#include "base/format.h"
#include "base/text.h"
#include "bench/decisions.h"
#include "bench/post.h"
#include "store/schema.h"

namespace ldb {
namespace {

using app::Client;
using rules::Verb;

struct Habits {
    const char* name;
    bool autosend;
    bool greedy;
};

// Returns whether the table waited for the player.
bool sit(Client& client, const std::string& id, Habits habits) {
    play_for_user(client);
    for (bool has_sat = false;; has_sat = true) {
        const app::Table table = read_table(client, id);
        const app::Turn turn = turn_at(client, table, table.me());
        if (!turn.is_mine) return has_sat;
        const bool turns_greedy =
            habits.greedy && table.row.greedy_game == 0 && !turn.position.board.has_contact();
        require(perform(client, id, turns_greedy ? rules::Command{Verb::greedy} : decision_in(turn),
                        {}));
    }
}

// Of both players. The same seed gives the same dice.
int sittings_in_match(unsigned seed, Habits habits) {
    std::mt19937 random{seed};
    const auto bytes = [&] {
        std::array<char, 32> drawn{};
        for (char& byte : drawn) byte = static_cast<char>(random());
        return drawn;
    };
    const auto settings = [&](std::string_view name) {
        return *app::parse_settings(
            fmt::format("myname={0}\nmyaddr={0}@ldb.test\naccept=all\nautosend={1}", name,
                        habits.autosend),
            "", "");
    };
    const app::Surroundings surroundings{[] { return protocol::Time{1}; }, bytes};
    std::array databases{store::open_game_file(":memory:"), store::open_game_file(":memory:")};
    Client ann{settings("ann"), databases[0], {bytes()}, surroundings};
    Client bob{settings("bob"), databases[1], {bytes()}, surroundings};
    const std::string id = *start_table(
        ann, {.opponent = "bob@ldb.test",
              .terms = {.rules = {.match_length = 5, .crawford = true}, .chain_length = 2000}});
    int sittings = 0;
    for (Client *from = &ann, *to = &bob; store::next_try(from->database); std::swap(from, to)) {
        carry_mail(*from, *to);
        sittings += sit(*to, id, habits) ? 1 : 0;
    }
    return sittings;
}

}  // namespace
}  // namespace ldb

int main(int count, char** words) try {
    using ldb::Habits;
    const auto matches = count == 2 ? ldb::parse_int(words[1], 1, 100'000) : std::nullopt;
    if (!matches) throw std::runtime_error{"usage: ldb-bench-sittings MATCHES"};
    for (const Habits habits : {Habits{"neither", false, false},
                                {"autosend", true, false},
                                {"autosend and greedy", true, true}}) {
        double sittings = 0;
        for (int match = 0; match < *matches; ++match)
            sittings += ldb::sittings_in_match(static_cast<unsigned>(match), habits);
        fmt::print("{:<20} {:.1f} sittings a player in a 5-point match\n", habits.name,
                   sittings / 2 / *matches);
    }
    return 0;
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
}

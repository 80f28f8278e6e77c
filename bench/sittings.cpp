// Counts how often a player must sit down to a match, with and without autosend and greedy, and
// how many mails a guest gets in one.
// usage: ldb-bench-sittings MATCHES

#include <random>

#include "app/play/actions.h"
#include "app/play/commands.h"
#include "app/play/conclude.h"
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

const protocol::Terms kMatch{.rules = {.match_length = 5, .crawford = true}, .chain_length = 2000};

// The same seed gives the same dice.
app::Surroundings surroundings_from(std::mt19937& random) {
    return {[] { return protocol::Time{1}; },
            [&random] {
                std::array<char, 32> drawn{};
                for (char& byte : drawn) byte = static_cast<char>(random());
                return drawn;
            }};
}

app::Settings settings_for(std::string_view name, Habits habits) {
    return *app::parse_settings(
        fmt::format("myname={0}\nmyaddr={0}@ldb.test\naccept=all\nautosend={1}", name,
                    habits.autosend),
        "", "");
}

// Of both players.
int sittings_in_match(unsigned seed, Habits habits) {
    std::mt19937 random{seed};
    const app::Surroundings surroundings = surroundings_from(random);
    std::array databases{store::open_game_file(":memory:"), store::open_game_file(":memory:")};
    Client ann{settings_for("ann", habits), databases[0], {surroundings.random()}, surroundings};
    Client bob{settings_for("bob", habits), databases[1], {surroundings.random()}, surroundings};
    const std::string id = *start_table(ann, {.opponent = "bob@ldb.test", .terms = kMatch});
    int sittings = 0;
    for (Client *from = &ann, *to = &bob; store::next_try(from->database); std::swap(from, to)) {
        carry_mail(*from, *to);
        sittings += sit(*to, id, habits) ? 1 : 0;
    }
    return sittings;
}

int mails_to_guest(unsigned seed, store::Asking asking) {
    std::mt19937 random{seed};
    const app::Surroundings surroundings = surroundings_from(random);
    store::Database database = store::open_game_file(":memory:");
    Client host{settings_for("ann", {}), database, {surroundings.random()}, surroundings};
    const std::string id =
        *start_table(host, {.opponent = "gus@ldb.test", .seat = app::kGuestSeat, .terms = kMatch});
    for (;; sit(host, id, {})) {
        store::Transaction transaction{database};
        app::Table table = load_table(host, id);
        const app::Turn turn = turn_at(host, table, table.them());
        if (!turn.is_mine) return store::count_letters(database, id);
        table.guests[table.them()].asking = asking;
        require(act(host, table, table.them(), decision_in(turn), {}, app::Cause::program));
        conclude(host, table, app::SeenBy::nobody);
        transaction.commit();
    }
}

double mean_over(int matches, auto count) {
    double sum = 0;
    for (int match = 0; match < matches; ++match) sum += count(static_cast<unsigned>(match));
    return sum / matches;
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
        const auto in_match = [&](unsigned seed) { return ldb::sittings_in_match(seed, habits); };
        fmt::print("{:<20} {:.1f} sittings a player in a 5-point match\n", habits.name,
                   ldb::mean_over(*matches, in_match) / 2);
    }
    using ldb::store::Asking;
    for (const auto& wish :
         {std::pair{"accept", Asking::usual}, {"always ask me", Asking::always}}) {
        const auto in_match = [&](unsigned seed) { return ldb::mails_to_guest(seed, wish.second); };
        fmt::print("{:<20} {:.1f} mails to a guest in a 5-point match\n", wish.first,
                   ldb::mean_over(*matches, in_match));
    }
    return 0;
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
}

#include <set>
#include <tuple>

#include "club/events.h"
#include "club/standings.h"
#include "support/catch.h"

namespace ldb::club {
namespace {

using test::beat;
using test::Chance;
using test::event_of;
using test::refusal;

using Seating = std::tuple<int, int, int>;

std::set<Seating> seatings_of(const std::vector<Pairing>& pairings) {
    std::set<Seating> seatings;
    for (const Pairing& p : pairings) seatings.emplace(p.round, p.first, p.second);
    return seatings;
}

// Ends one open table, which chance picks. Who wins depends only on who plays.
bool finish_any(Event& event, Chance& chance) {
    test::pair_due(event);
    std::vector<Pairing> open;
    std::multiset<int> busy;
    for (const Pairing& pairing : event.pairings) {
        if (pairing.outcome) continue;
        open.push_back(pairing);
        busy.insert({pairing.first, pairing.second});
    }
    REQUIRE(std::ranges::adjacent_find(busy) == busy.end());
    REQUIRE(is_over(event) == open.empty());
    if (open.empty()) return false;
    Pairing table = chance.one_of(open);
    if ((table.first + table.second) % 3 == 0) std::swap(table.first, table.second);
    beat(event, table.first, table.second);
    return true;
}

void join_late(Event& event) {
    const int seed = static_cast<int>(event.entrants.size()) + 1;
    event.entrants.push_back({.number = seed, .name = "Late", .seed = seed});
}

void check_all_play_all(const Event& event) {
    std::set<std::pair<int, int>> pairs;
    std::set<std::pair<int, int>> rounds_taken;
    for (const Pairing& p : event.pairings) {
        pairs.emplace(std::minmax(p.first, p.second));
        rounds_taken.insert({{p.round, p.first}, {p.round, p.second}});
    }
    const std::size_t players = event.entrants.size();
    CHECK(event.pairings.size() == players * (players - 1) / 2);
    CHECK(pairs.size() == event.pairings.size());
    CHECK(rounds_taken.size() == 2 * pairs.size());
    CHECK(count_finished_rounds(event) == count_rounds(event));
}

TEST_CASE("a format is read however it is spelt") {
    for (const char* text : {"roundrobin", "Round Robin", "round-robin"}) {
        CHECK(*parse_format(text) == Format::round_robin);
    }
    CHECK(*parse_format("KNOCK-OUT") == Format::knockout);
    CHECK(name_of(*parse_format("ladder")) == "ladder");
    CHECK_CONTAINS(refusal(parse_format("swiss")), "use roundrobin, knockout or ladder");
}

TEST_CASE("a round robin has each pair meet once, in as few rounds as can be") {
    for (const int players : {2, 3, 4, 5, 8, 11, 20}) {
        CAPTURE(players);
        Event event = event_of(Format::round_robin, players);
        const int rounds = count_rounds(event);
        CHECK(rounds == players - 1 + players % 2);
        test::play_to_form(event, rounds);
        check_all_play_all(event);
        CHECK(seatings_of(event.pairings).contains({rounds, 1, 2}));
    }
    const Event largest = event_of(Format::round_robin, 64);
    CHECK(count_rounds(largest) == 63);
    CHECK(due_pairings(largest).size() == 32);
}

TEST_CASE("the pairings are the same whatever order the results come in") {
    for (const Format format : {Format::round_robin, Format::knockout}) {
        for (int players = 2; players <= 10; ++players) {
            std::set<std::set<Seating>> outcomes;
            for (int seed = 0; seed < 3; ++seed) {
                CAPTURE(name_of(format), players, seed);
                Chance chance{seed};
                Event event = event_of(format, players);
                while (finish_any(event, chance)) std::ranges::reverse(event.pairings);
                CHECK(winner_of(event));
                outcomes.insert(seatings_of(event.pairings));
            }
            CHECK(outcomes.size() == 1);
        }
    }
}

TEST_CASE("late joiners play everyone, in the same rounds whenever they join") {
    for (int field = 1; field <= 6; ++field) {
        std::set<std::set<Seating>> outcomes;
        for (int seed = 0; seed < 4; ++seed) {
            CAPTURE(field, seed);
            Chance chance{seed};
            Event event = event_of(Format::round_robin, field);
            for (int late = 0; late < 3; ++late) {
                for (int i = chance.below(10); i > 0; --i) finish_any(event, chance);
                join_late(event);
            }
            while (finish_any(event, chance)) {
            }
            check_all_play_all(event);
            outcomes.insert(seatings_of(event.pairings));
        }
        CHECK(outcomes.size() == 1);
    }
}

TEST_CASE("a slow table does not hold up players who are free") {
    Event event = event_of(Format::round_robin, 8);
    test::pair_due(event);
    const std::vector<Pairing> first_round = event.pairings;
    for (std::size_t i = 1; i < first_round.size(); ++i) {
        beat(event, first_round[i].first, first_round[i].second);
    }
    CHECK(count_finished_rounds(event) == 0);
    CHECK(due_pairings(event).size() == 3);
}

TEST_CASE("a round robin fills each player's tables, but not for someone who is away") {
    Event event = event_of(Format::round_robin, 12);
    event.at_once = 4;
    CHECK(due_pairings(event).size() == 24);
    for (const Pairing& due : due_pairings(event, [](int entrant) { return entrant != 5; }))
        CHECK((due.first != 5 && due.second != 5));
    event.at_once = 11;
    CHECK(due_pairings(event).size() == 66);
}

TEST_CASE("a latecomer starts at once, and then gets the first opponents who are free") {
    Event event = event_of(Format::round_robin, 12);
    event.at_once = 4;
    test::pair_due(event);
    join_late(event);
    REQUIRE(due_pairings(event).size() == 1);
    test::pair_due(event);
    const Pairing started = event.pairings.back();
    CHECK(started.second == 13);
    CHECK(due_pairings(event).empty());
    const Pairing first = *std::ranges::find_if(event.pairings, [&](const Pairing& pairing) {
        return pairing.first != started.first && pairing.second != started.first;
    });
    beat(event, first.first, first.second);
    const std::vector<Pairing> due = due_pairings(event);
    REQUIRE(due.size() == 2);
    for (const Pairing& pairing : due) CHECK(pairing.second == 13);
}

TEST_CASE("a knockout has the standard bracket, with byes for the top seeds") {
    CHECK(seatings_of(due_pairings(event_of(Format::knockout, 8))) ==
          std::set<Seating>{{1, 1, 8}, {1, 4, 5}, {1, 2, 7}, {1, 3, 6}});
    CHECK(seatings_of(due_pairings(event_of(Format::knockout, 5))) ==
          std::set<Seating>{{1, 4, 5}, {2, 2, 3}});
    for (const int players : {2, 3, 7, 20, 257, 512}) {
        CAPTURE(players);
        Event event = event_of(Format::knockout, players);
        test::play_to_form(event, count_rounds(event));
        CHECK(std::ssize(event.pairings) == players - 1);
        CHECK(seatings_of({event.pairings.back()}).contains({count_rounds(event), 1, 2}));
        CHECK(winner_of(event) == 1);
    }
}

TEST_CASE("pairings go by seed and name entrants by number, withdrawn or not") {
    const Event event{.format = Format::knockout,
                      .field = 3,
                      .entrants = {{9, "Ann", 1}, {4, "Bob", 2, true}, {6, "Cy", 3}}};
    CHECK(seatings_of(due_pairings(event)) == std::set<Seating>{{1, 4, 6}});
}

TEST_CASE("nobody is paired before the start or after the close") {
    Event event = event_of(Format::round_robin, 4);
    event.field = 0;
    CHECK(due_pairings(event).empty());
    CHECK_FALSE(is_over(event));
    event.field = 4;
    event.is_closed = true;
    CHECK(due_pairings(event).empty());
    CHECK(is_over(event));
}

TEST_CASE("a challenge is refused with its reason") {
    using enum Obstacle;
    Event ladder = event_of(Format::ladder, 20);
    ladder.entrants[19].has_withdrawn = true;
    const auto ask = [&](int first, int second) {
        const auto pairing = challenge(ladder, first, second, 0);
        if (pairing) ladder.pairings.push_back(*pairing);
        return pairing ? none : pairing.error();
    };
    CHECK(ask(1, 1) == themselves);
    CHECK(ask(1, 20) == has_left);
    CHECK(ask(20, 1) == not_in_it);
    CHECK(ask(1, 21) == nobody_so_called);
    for (int other = 2; other <= 6; ++other) CHECK(ask(1, other) == none);
    CHECK(ask(2, 1) == already_playing);
    CHECK(ask(1, 7) == too_many_challenges);
    for (int other = 7; other <= 11; ++other) CHECK(ask(other, 1) == none);
    CHECK(ask(12, 1) == opponent_is_busy);
    beat(ladder, 2, 1);
    CHECK(ask(2, 1) == none);
    CHECK(ladder.pairings.back().round == 11);
    CHECK(ask(1, 12) == too_many_tables);
    CHECK(due_pairings(ladder).empty());
    ladder.is_closed = true;
    CHECK(ask(12, 13) == over);
    CHECK(challenge(event_of(Format::knockout, 4), 1, 2, 0).error() == not_a_ladder);
}

}  // namespace
}  // namespace ldb::club

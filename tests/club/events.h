// Events to test with, and a director who plays them out.
#pragma once

#include <algorithm>
#include <array>
#include <random>
#include <string>

#include "club/event_view.h"
#include "club/pairing.h"

namespace ldb::test {

// Seed n is entrant n, and has started.
inline club::Event event_of(club::Format format, int players) {
    constexpr std::array kNames{"Ann", "Bob", "Cy", "Dee", "Eve", "Flo"};
    club::Event event{.format = format, .field = players};
    for (int seed = 1; seed <= players; ++seed) {
        event.entrants.push_back({.number = seed,
                                  .name = seed <= std::ssize(kNames)
                                              ? kNames.at(static_cast<std::size_t>(seed - 1))
                                              : "Player " + std::to_string(seed),
                                  .seed = seed});
    }
    return event;
}

inline club::EventView view_of(club::Event event) {
    club::EventView view{.name = "Spring Open",
                         .director = "Dora",
                         .terms = "7-point match",
                         .event = std::move(event)};
    for (std::size_t i = 0; i < view.event.pairings.size(); ++i) {
        view.table_ids.push_back(std::to_string(10'000'000 + i) + "abcdef");
    }
    return view;
}

// Ends their open table, or else one made for them, at 7 to `losers_score`.
inline void beat(club::Event& event, int winner, int loser, int losers_score = 0) {
    club::Pairing* table = nullptr;
    std::int64_t time = 1'800'000'000;
    for (club::Pairing& pairing : event.pairings) {
        if (pairing.outcome) {
            time += 3600;
        } else if (std::minmax(pairing.first, pairing.second) == std::minmax(winner, loser)) {
            table = &pairing;
        }
    }
    if (table == nullptr) table = &event.pairings.emplace_back(club::Pairing{1, winner, loser});
    table->first_score = table->first == winner ? 7 : losers_score;
    table->second_score = table->first == winner ? losers_score : 7;
    table->outcome = {.winner = winner, .time = time};
}

inline void pair_due(club::Event& event) {
    for (const club::Pairing& pairing : due_pairings(event)) event.pairings.push_back(pairing);
}

// The higher seed wins every table, for that many rounds.
inline void play_to_form(club::Event& event, int rounds) {
    for (int round = 0; round < rounds; ++round) {
        pair_due(event);
        for (club::Pairing& pairing : event.pairings) {
            if (pairing.outcome) continue;
            (pairing.first < pairing.second ? pairing.first_score : pairing.second_score) = 7;
            pairing.outcome = {.winner = std::min(pairing.first, pairing.second),
                               .time = 1'800'000'000 + round};
        }
    }
    pair_due(event);
}

// The same on every standard library, as the distributions are not.
class Chance {
public:
    explicit Chance(int seed) : engine_{static_cast<unsigned>(seed)} {}
    int below(std::ptrdiff_t limit) {
        return static_cast<int>(engine_() % static_cast<unsigned>(limit));
    }
    template <class Items>
    auto& one_of(Items& items) {
        return items[static_cast<std::size_t>(below(std::ssize(items)))];
    }

private:
    std::mt19937 engine_;
};

}  // namespace ldb::test

// How well I have played, from the games that count as mine.
#pragma once

#include <string>
#include <vector>

#include "study/my_games.h"

namespace ldb::study {

struct Progress {
    struct Match {
        std::int64_t played = 0;
        std::string opponent;
        engine::PlayerSummary tally;
    };
    struct Opponent {
        std::string name;
        int matches = 0;
        engine::PlayerSummary tally;
    };

    engine::PlayerSummary total;
    KindTallies kinds{};
    // The oldest first. A game or a series of games outside a match counts as one.
    std::vector<Match> matches;
    // Those with the most decisions first.
    std::vector<Opponent> opponents;
    // Those that an older ldb counted without keeping their moves.
    int unrecorded_games = 0;
};

Progress progress_in(Notebook& notebook);

// A tally's two parts, each as a tally of its own.
engine::PlayerSummary checker_part(const engine::PlayerSummary& tally);
engine::PlayerSummary cube_part(const engine::PlayerSummary& tally);

}  // namespace ldb::study

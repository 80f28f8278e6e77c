// A match as it was read from a file, and the limits on such a file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/files.h"
#include "record/match.h"

namespace ldb::record {

inline constexpr std::size_t kLargestMatchFile = 32 * kMegabyte;
inline constexpr std::size_t kMostGamesRead = 10'000;
// Plays, cube actions and comments together.
inline constexpr std::size_t kMostMovesRead = 250'000;

// Something in a file that cannot be right.
struct Problem {
    // Counted from 1 in the file's order, whatever number the file gives it.
    int game = 0;
    // The line of the score sheet, or 0 for the game as a whole.
    int move = 0;
    std::string reason;

    bool operator==(const Problem&) const = default;
};

// "game 2, move 7: ..."
std::string describe(const Problem& problem);

// What a file holds that is one decision rather than a match.
struct SavedPosition {
    rules::Position position;
    std::string comment;
};

// All text in it is printable.
struct Reading {
    // As it was played, problems and all. It has at least one game.
    Match match;
    std::vector<Problem> problems;
    std::optional<SavedPosition> saved;
};

// Every game in the file, unfinished ones and those played after the match was won included.
int game_count(const Reading& reading);
// When the match was won, or else at the end of the file; cut at the match length.
rules::Score score_of(const Reading& reading);

}  // namespace ldb::record

// The engine's opinion of one move, as plain data for a front end.
#pragma once

#include <string>

namespace ldb::session {

// The engine's opinion of a move.
struct Verdict {
    enum class Grade { sound, error, blunder };

    Grade grade = Grade::sound;
    // "Best: 13/8 6/5; this loses 0.123."
    std::string text;
    // The first player's chance of winning the game, after the move.
    double first_wins = 0.5;
};

}  // namespace ldb::session

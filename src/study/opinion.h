// The engine's opinions, as plain data for a front end.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/play.h"

namespace ldb::study {

// The engine's opinion of a move.
struct Opinion {
    enum class Grade { sound, error, blunder };

    Grade grade = Grade::sound;
    // "Best: 13/8 6/5; this loses 0.123."
    std::string text;
    // The first player's chance of winning the game, after the move.
    double first_wins = 0.5;
    // The greater loss was with the cube, which for a play means in not doubling first.
    bool is_cube_error = false;
};

// One of the choices in a position.
struct Candidate {
    // A play in standard notation, "double", "no double", "take", "pass" or "beaver".
    std::string name;
    // For the player who chooses.
    double equity = 0;
    // How far it is behind the best.
    double loss = 0;
    // Cubeless: that player wins, wins a gammon or better, and loses one or worse.
    double wins = 0;
    double gammons = 0;
    double gammoned = 0;
    // Of a play: the board that it leaves.
    std::optional<rules::Board> after;
    // Of a rollout: half of the equity's 95% interval.
    std::optional<double> margin;
    // Of a play.
    rules::Play play;
};

// All the choices in a position.
struct Assessment {
    // The best first; none for a dance.
    std::vector<Candidate> candidates;
    // For a cube decision: the verdict and its figures, a sentence or two to a line.
    std::vector<std::string> verdict;
};

}  // namespace ldb::study

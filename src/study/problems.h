// The collection of problems: my errors, and the positions that I have kept.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "study/analyses.h"
#include "study/game_records.h"
#include "study/position_kind.h"

namespace ldb::study {

inline constexpr std::size_t kLongestProblemNote = 2000;

struct Problem {
    // I am the first side.
    rules::Position position;
    PositionKind kind = PositionKind::opening;
    // What I chose in the game, if there was one; what the analysis chose; and the difference.
    std::string made;
    std::string best;
    double loss = 0;
    // Empty for a position that was kept by its ID.
    std::string opponent;
    std::int64_t played = 0;
    std::string note;
    // The id of its game, if any.
    std::string game;
};

// Throws store::Damaged.
Problem problem_in(const store::ProblemRow& row);

using Topic = store::ProblemFilter;
// A kind of position, "cube", or one kind of cube error; or any start of one.
Result<Topic> parse_topic(std::string_view text);

// Makes those slips the game's problems. One that has been asked, retired or kept stays so, even
// if it is a slip no more.
void set_problems(store::Database& file, const store::MyGameRow& game,
                  const std::vector<Slip>& slips);

// A game that is being replayed.
struct Replayed {
    const record::Match& match;
    std::size_t game = 0;
    // What was chosen there, as a candidate's name.
    std::string made;
};
// Adds the position as the next new problem. One that is there already is due now if it was new or
// retired, and keeps its note unless there is another.
Status keep_problem(Notebook& notebook, const rules::Position& position, std::string_view note,
                    std::int64_t now, const std::optional<Replayed>& from = std::nullopt);

// All but the retired ones.
std::vector<Problem> all_problems(Notebook& notebook);
// Nothing if its match is not stored.
std::optional<Source> source_of(Notebook& notebook, const Problem& problem);

}  // namespace ldb::study

// The moves of the games in the study file, so that they can be replayed and analyzed again.
#pragma once

#include <optional>
#include <string>

#include "record/match.h"
#include "store/study.h"

namespace ldb::study {

// One game, with the names and rules of its match.
std::string record_of(const record::Match& match, std::size_t game);
// Throws store::Damaged.
record::Match match_in(const store::GameRecordRow& row);

// A match, and a decision in it.
struct Source {
    record::Match match;
    rules::Side me = rules::Side::first;
    // Both count from 0. There is no move if the decision is not in the record.
    std::size_t game = 0;
    std::optional<std::size_t> move;
};

// All the stored games of the match that has that game. Nothing if its moves were not kept.
std::optional<Source> match_around(store::Database& file, const std::string& game);

}  // namespace ldb::study

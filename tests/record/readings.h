// Reads match files, and sums up what they hold.
#pragma once

#include "base/files.h"
#include "base/format.h"
#include "record/files/reader.h"
#include "support/catch.h"
#include "support/scratch.h"
#include "words/game/moves.h"

namespace ldb::record {

using Strings = std::vector<std::string>;

inline Reading read(std::string_view bytes) {
    const auto reading = read_match(bytes);
    INFO(test::refusal(reading));
    REQUIRE(reading);
    return *reading;
}

inline std::string fixture(const std::string& name) {
    return test::contents_of(test::source_path("tests/data/matches/" + name));
}

// Length, games, score, and where each problem is.
inline std::string summary(const Reading& reading) {
    const rules::Score score = score_of(reading);
    std::string text = fmt::format("{} {} {}-{}", reading.match.rules.match_length,
                                   game_count(reading), score.first, score.second);
    for (const Problem& problem : reading.problems) {
        text += fmt::format(" g{}m{}", problem.game, problem.move);
    }
    return text;
}

inline std::string moves_of(const Reading& reading, std::size_t game = 0) {
    Strings moves;
    for (const Move& move : reading.match.games.at(game).moves) moves.push_back(words::brief(move));
    return join(moves, ", ");
}

inline std::string reasons(const Reading& reading) {
    Strings all;
    for (const Problem& problem : reading.problems) all.push_back(problem.reason);
    return join(all, "\n");
}

// Each comes with the fields of its line in the folder's index.
void for_each_public_file(const std::string& kind, auto check) {
    const std::string folder = test::source_path("../shared/data/" + kind + '/');
    if (!is_folder(folder)) {
        WARN("skipped: there are no public match files beside the source tree");
        return;
    }
    const std::string index = test::contents_of(folder + "INDEX.tsv");
    const auto rows = split_lines(index);
    REQUIRE(rows.size() > 1);
    for (std::size_t row = 1; row < rows.size(); ++row) {
        const auto fields = split(rows[row], '\t');
        const Reading reading = read(test::contents_of(folder + std::string{fields[0]}));
        CAPTURE(fields[0], reasons(reading));
        check(reading, fields);
    }
}

}  // namespace ldb::record

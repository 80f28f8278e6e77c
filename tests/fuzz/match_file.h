// Whatever can be read as a match must be fit to show, and must be read again once exported.
#pragma once

#include <cstdlib>
#include <string_view>

#include "base/printable.h"
#include "record/files/reader.h"
#include "render/text/match_writer.h"

namespace ldb::test {

inline void try_match_file(std::string_view bytes) {
    using namespace record;
    const auto reading = read_match(bytes);
    if (!reading) return;
    for (const Problem& problem : reading->problems) {
        if (problem.reason != printable(problem.reason)) std::abort();
    }
    for (const Game& game : reading->match.games) {
        for (const Move& move : game.moves) {
            if (!move.board_after.is_possible()) std::abort();
        }
    }
    score_of(*reading);
    render::write_match(reading->match, render::Format::transcript);
    for (const render::Format format : {render::Format::mat, render::Format::sgf}) {
        const auto again = read_match(render::write_match(reading->match, format).text);
        if (!again || game_count(*again) != game_count(*reading)) std::abort();
    }
}

}  // namespace ldb::test

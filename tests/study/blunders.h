// A short match with errors in it, counted as mine.
#pragma once

#include "rules/typed_play.h"
#include "study/my_games.h"
#include "support/boards.h"
#include "support/catch.h"

namespace ldb::study {

using rules::Side;
using test::board_from;
using test::roll;

inline constexpr Method kQuick{.plies = 0};
inline constexpr std::int64_t kNow = 1'800'000'000;

inline record::Game game_of(const rules::Position& position, std::string_view play) {
    const rules::Play steps = *rules::parse_play(position.board, position.dice.value(), play);
    record::Game game{.start = position, .outcome = rules::Outcome{}};
    game.add({position.turn, record::Action::play, position, after(position.board, steps),
              position.cube, steps});
    return game;
}

// The second side wastes two opening rolls, the first of them worse.
inline record::Match two_blunders() {
    return {.players = {"Bob", "Ann"},
            .games = {game_of({.turn = Side::second, .dice = roll(3, 1)}, "6/2"),
                      game_of({.turn = Side::second, .dice = roll(4, 2)}, "24/22 24/20")}};
}

inline void count(Notebook& notebook, const record::Match& match, const std::string& table = "",
                  Method method = kQuick) {
    REQUIRE(count_as_mine(notebook, match, {Side::second, kNow, table}, method,
                          Recount::unless_deeper, {}));
}

}  // namespace ldb::study

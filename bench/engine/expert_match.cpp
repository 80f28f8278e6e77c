#include "bench/engine/expert_match.h"

#include "base/format.h"
#include "bench/engine/measures.h"
#include "engine/player/exhibition.h"
#include "render/text/match_writer.h"

namespace ldb::bench {
namespace {

record::Game expert_game(rules::Position position, std::mt19937& random) {
    position.turn = rules::kSides[random() % 2];
    record::Game game{.start = position};
    while (!game.outcome) play_next_move(game, engine::Level::expert, [&] { return roll(random); });
    return game;
}

}  // namespace

record::Match expert_match(int seed) {
    std::mt19937 random{static_cast<unsigned>(seed)};
    record::Match match{.rules = {.match_length = 5, .crawford = true},
                        .players = {"left", "right"}};
    for (rules::Position start{.rules = match.rules}; !match_winner(start.rules, start.score);) {
        const record::Game& game = match.games.emplace_back(expert_game(start, random));
        start = next_game(start, game.outcome->winner, game.outcome->points);
    }
    return match;
}

void import_match(Gnubg& gnubg, const record::Match& match) {
    const TemporaryFile file = required(
        TemporaryFile::create(scratch_name(), write_match(match, render::Format::mat).text));
    gnubg.run(
        fmt::format("set analysis chequerplay evaluation plies 2\n"
                    "set analysis cubedecision evaluation plies 2\nimport mat \"{}\"\n",
                    file.path()));
}

}  // namespace ldb::bench

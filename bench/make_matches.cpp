// Writes 5-point matches between two casual engines as .mat and .xg files, for the benchmark of
// study.

#include <cstdio>
#include <random>

#include "base/files.h"
#include "base/format.h"
#include "base/text.h"
#include "engine/player/exhibition.h"
#include "record/xg_writer.h"
#include "render/text/match_writer.h"

namespace ldb {
namespace {

record::Match play_match(int number, std::mt19937& random) {
    const auto roll = [&] {
        std::uniform_int_distribution die{1, 6};
        return rules::Dice::from(die(random), die(random)).value();
    };
    record::Match match{
        .rules = {.match_length = 5, .crawford = true},
        .players = {"Me", fmt::format("Opponent {}", number % 100)},
        .date = fmt::format("{}-{:02}-01", 2020 + number / 240, 1 + number / 20 % 12)};
    for (rules::Position start{match.rules}; !match_winner(match.rules, start.score);) {
        record::Game& game = match.games.emplace_back(record::Game{start});
        while (!game.outcome) engine::play_next_move(game, engine::Level::casual, roll);
        start = next_game(start, game.outcome->winner, game.outcome->points);
    }
    return match;
}

}  // namespace
}  // namespace ldb

int main(int count, char** words) {
    const auto matches = count == 3 ? ldb::parse_int(words[2], 1, 100'000) : std::nullopt;
    if (!matches) {
        std::fputs("usage: ldb-make-matches FOLDER COUNT\n", stderr);
        return 2;
    }
    std::mt19937 random{1};
    for (int number = 0; number < *matches; ++number) {
        const ldb::record::Match match = ldb::play_match(number, random);
        const std::string name = fmt::format("{}/{:05}", words[1], number);
        ldb::Status kept =
            ldb::append_to_file(name + ".mat", write_match(match, ldb::render::Format::mat).text);
        if (kept)
            kept = ldb::append_to_file(name + ".xg",
                                       ldb::test::xg_file(ldb::test::xg_contents(match)));
        if (!kept) {
            fmt::print(stderr, "{}\n", kept.error().message);
            return 1;
        }
    }
}

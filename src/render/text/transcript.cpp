#include "render/text/transcript.h"

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "render/text/diagram.h"
#include "words/game/moves.h"
#include "words/game/terms.h"

namespace ldb::render {
namespace {

using namespace rules;

std::string name_of(const record::Match& match, Side side) {
    const std::string name = printable(match.players[side]);
    return !name.empty() ? name : side == Side::first ? "White" : "Black";
}

std::string standing(const record::Match& match, const Score& score) {
    return fmt::format("{} {}, {} {}", name_of(match, Side::first), score.first,
                       name_of(match, Side::second), score.second);
}

}  // namespace

std::string transcribe_start(const record::Match& match, std::size_t game) {
    const Position& start = match.games.at(game).start;
    std::string text =
        fmt::format("\nGame {}{}: {} ({})\n", game + 1,
                    start.crawford == Crawford::during ? ", the Crawford game" : "",
                    standing(match, start.score),
                    (match.rules.match_length > 0 ? "" : "money ") + words::describe(match.rules));
    if (start.board != Board::opening()) {
        for (const Side side : kSides) {
            text += fmt::format("      {} starts with {}.\n", name_of(match, side),
                                list_checkers(start.board_of(side).mine));
        }
    }
    if (start.cube.value > 1) {
        text += fmt::format("      The cube starts at {}.\n", start.cube.value);
    }
    return text;
}

std::string transcribe_move(const record::Match& match, const record::Move& move) {
    constexpr int kCommentColumns = 70;
    std::string text = fmt::format("{:4}. {}{}\n", move.number,
                                   printable(words::narrate(move, name_of(match, move.side))),
                                   move.illegal ? " That is not a legal play." : "");
    for (const auto& [author, words] : move.comments) {
        const std::string said =
            (author ? name_of(match, *author) + ": " : "") + printable_lines(words);
        // The bar keeps a comment from passing for a line of the record.
        for (const std::string& line : wrapped(said, kCommentColumns)) {
            text += fmt::format("      | {}\n", line);
        }
    }
    return text;
}

std::string transcribe_outcome(const record::Match& match, const record::Game& game) {
    if (!game.outcome) return {};
    const rules::Outcome& outcome = *game.outcome;
    const std::string winner = name_of(match, outcome.winner);
    const Score score = next_game(game.start, outcome.winner, outcome.points).score;
    std::string text = fmt::format("      {} Score: {}.\n", words::narrate(outcome, winner),
                                   standing(match, score));
    if (match_winner(match.rules, score) && !match_winner(match.rules, game.start.score)) {
        text += fmt::format("      {} won the match.\n", winner);
    }
    return text;
}

std::string transcribe(const record::Match& match) {
    std::string text = fmt::format("ldb transcript: {} against {}\n", name_of(match, Side::first),
                                   name_of(match, Side::second));
    for (const std::string& line : {match.event, match.date}) {
        if (!line.empty()) text += printable(line) + '\n';
    }
    for (std::size_t index = 0; index < match.games.size(); ++index) {
        const record::Game& game = match.games[index];
        text += transcribe_start(match, index);
        for (const record::Move& move : game.moves) text += transcribe_move(match, move);
        text +=
            game.outcome ? transcribe_outcome(match, game) : "      The game is not finished.\n";
    }
    return text;
}

}  // namespace ldb::render

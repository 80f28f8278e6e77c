// The actions that ask the rules or the engine.

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/match_source.h"
#include "engine/search.h"
#include "rules/ids.h"
#include "rules/legal_plays.h"
#include "rules/notation.h"
#include "session/coaching.h"

namespace ldb::cli {
namespace {

using rules::Position;

// Dice on the command line replace those in the ID.
Result<Position> position_from(const Options& options) {
    auto position = rules::parse_position(options.operand(0));
    if (!position || options.operands.size() < 2) return position;
    position->dice = rules::Dice::parse(options.operand(1));
    if (position->dice) return position;
    return Error{fmt::format("\"{}\" is not a roll; write two digits from 1 to 6, such as 31",
                             clipped(printable(options.operand(1)), 20))};
}

int plies_from(const Options& options) {
    return parse_int(options.value("plies").value_or(""), 0, engine::kMostPlies)
        .value_or(session::kUsualPlies);
}

std::string play_columns(const Position& position, const rules::Play& play) {
    return notation(position.board, play) + '\t' + rules::position_id(after(position.board, play));
}

}  // namespace

Status run_legal(const Options& options) {
    const auto position = position_from(options);
    if (!position) return position.error();
    if (!position->dice) return Error{"give the dice too, such as 31"};
    for (const rules::LegalPlay& legal : legal_plays(position->board, *position->dice)) {
        print(play_columns(*position, legal.play) + '\n');
    }
    return {};
}

Status run_hint(const Options& options) {
    const auto position = position_from(options);
    if (!position) return position.error();
    if (position->board.is_over()) return Error{"in that position the game is already over"};
    if (!position->dice) {
        print(session::describe_cube(*position, plies_from(options)));
        return {};
    }
    const engine::Depth depth{plies_from(options), options.has("cubeless")
                                                       ? engine::Cubing::cubeless
                                                       : engine::Cubing::cubeful};
    for (const engine::RankedPlay& ranked : rank_plays(*position, depth)) {
        print(fmt::format("{}\t{:.4f}\n", play_columns(*position, ranked.play), ranked.equity));
    }
    return {};
}

Status run_analyze(const Options& options) {
    auto source = load_match(options.operand(0));
    if (!source) return source.error();
    record::Match& match = source->reading.match;
    if (source->open_to_advice == 0) {
        return Error{"a game against a person is analyzed only once it is over"};
    }
    if (source->open_to_advice < match.games.size()) warn("the game in play is left out");
    match.games.resize(source->open_to_advice);
    std::optional<Meter> meter{"Analyzing"};
    const auto analysis = engine::analyze(match, plies_from(options), [&](int done, int total) {
        meter->show(static_cast<std::uint64_t>(done), static_cast<std::uint64_t>(total));
        return true;
    });
    meter.reset();
    print_line(session::describe_analysis(match, analysis.value()));
    return {};
}

}  // namespace ldb::cli

// The actions that ask the rules or the engine.

#include "base/format.h"
#include "cli/commands/commands.h"
#include "cli/console/console.h"
#include "cli/files/position_source.h"
#include "cli/files/studying.h"
#include "cli/json/study_json.h"
#include "engine/search/search.h"
#include "rules/ids.h"
#include "rules/legal_plays.h"
#include "rules/notation.h"
#include "session/study/coaching.h"

namespace ldb::cli {
namespace {

using rules::Position;

std::string play_columns(const Position& position, const rules::Play& play) {
    return notation(position.board, play) + '\t' + rules::position_id(after(position.board, play));
}

std::string hint_on_cube(const Position& position, const study::Method& method,
                         const Options& options) {
    if (!method.rollout) {
        const engine::CubeDecision decision = engine::decide_cube(position, method.plies);
        if (options.has("json")) return to_json(position, decision);
        return session::describe_cube(position, decision,
                                      engine::cubeless_equity(position, method.plies));
    }
    Meter meter{"Rolling out"};
    const engine::RolledCube rolled =
        engine::roll_out_cube(position, *method.rollout, progress_on(meter));
    if (options.has("json")) return to_json(position, rolled);
    std::string text =
        session::describe_cube(position, rolled.decision, rolled.decision.chances.points()) +
        fmt::format("{} trials; 95% within {:.4f}", rolled.no_double.trials,
                    rolled.no_double.margin);
    if (rolled.double_take.trials > 0)
        text += fmt::format(", and after a take {:.4f}", rolled.double_take.margin);
    return text + '\n';
}

std::string hint_on_plays(const Position& position, const study::Method& method,
                          const Options& options) {
    const auto plays = engine::rank_plays(
        position, {method.plies,
                   options.has("cubeless") ? engine::Cubing::cubeless : engine::Cubing::cubeful});
    std::string text;
    if (!method.rollout) {
        for (const engine::RankedPlay& ranked : plays)
            text += fmt::format("{}\t{:.4f}\n", play_columns(position, ranked.play), ranked.equity);
        return options.has("json") ? to_json(position, plays) : text;
    }
    Meter meter{"Rolling out"};
    const auto rolled =
        engine::roll_out_plays(position, engine::worth_rolling_out(plays, std::nullopt),
                               *method.rollout, progress_on(meter));
    for (const auto& [play, after, rollout] : rolled) {
        text += fmt::format("{}\t{:.4f}\t+/-{:.4f}\t{} trials\n", play_columns(position, play),
                            rollout.equity, rollout.margin, rollout.trials);
    }
    return options.has("json") ? to_json(position, rolled) : text;
}

}  // namespace

Status run_legal(const Options& options) {
    const auto saved = load_position_and_roll(options.operands);
    if (!saved) return saved.error();
    const Position& position = saved->position;
    if (!position.dice) return Error{"give the dice too, such as 31"};
    for (const rules::LegalPlay& legal : legal_plays(position.board, *position.dice)) {
        print(play_columns(position, legal.play) + '\n');
    }
    return {};
}

Status run_hint(const Options& options) {
    const auto saved = load_position_and_roll(options.operands);
    if (!saved) return saved.error();
    const Position& position = saved->position;
    if (position.board.is_over()) return Error{"in that position the game is already over"};
    const study::Method method = method_from(options);
    print(position.dice ? hint_on_plays(position, method, options)
                        : hint_on_cube(position, method, options));
    return {};
}

}  // namespace ldb::cli

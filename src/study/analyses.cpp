#include "study/analyses.h"

#include <algorithm>

#include "base/format.h"
#include "protocol/crypto.h"
#include "rules/ids.h"
#include "store/fields.h"
#include "store/study.h"

namespace ldb::study {
namespace {

using engine::GameAnalysis;
using engine::Judgement;

struct StoredJudgement {
    std::int64_t loss = 0;
    std::string best;
    std::string made;
    // Only for the cube.
    std::int64_t no_double = 0;
    std::int64_t double_take = 0;

    auto fields() { return std::tie(loss, best, made, no_double, double_take); }
};

// A list of one judgement or none stands for each optional one.
struct StoredMove {
    std::int64_t luck = 0;
    std::int64_t first_wins = 0;
    std::vector<StoredJudgement> checker;
    std::vector<StoredJudgement> cube;

    auto fields() { return std::tie(luck, first_wins, checker, cube); }
};

std::string encoded(const GameAnalysis& moves) {
    const auto listed =
        [](const std::optional<Judgement>& judgement) -> std::vector<StoredJudgement> {
        if (!judgement) return {};
        const engine::CubeDecision cube = judgement->equities.value_or(engine::CubeDecision{});
        return {{in_millionths(judgement->loss), judgement->best, judgement->made,
                 in_millionths(cube.no_double), in_millionths(cube.double_take)}};
    };
    std::vector<StoredMove> stored;
    for (const engine::MoveAnalysis& move : moves) {
        stored.push_back({in_millionths(move.luck), in_millionths(move.first_wins),
                          listed(move.checker), listed(move.cube)});
    }
    return store::bytes_of(stored);
}

GameAnalysis decoded(const store::AnalysisRow& row, const record::Game& game) {
    const auto only = [](const std::vector<StoredJudgement>& list) -> std::optional<Judgement> {
        if (list.empty()) return std::nullopt;
        return Judgement{from_millionths(list.front().loss), list.front().best, list.front().made};
    };
    std::vector<StoredMove> stored;
    store::read_bytes(row.moves.bytes, stored);
    if (stored.size() != game.moves.size())
        throw store::Damaged{"an analysis does not fit its game"};
    GameAnalysis moves;
    for (const StoredMove& move : stored) {
        moves.push_back({only(move.checker), only(move.cube), from_millionths(move.luck),
                         from_millionths(move.first_wins)});
        if (auto& judged = moves.back().cube) {
            judged->equities = {
                .no_double = from_millionths(move.cube.front().no_double),
                .double_take = from_millionths(move.cube.front().double_take),
                .rights = engine::cube_rights_in(game.moves[moves.size() - 1].before)};
        }
    }
    return moves;
}

// Beavers are here and not in the game's key, since that is part of stored ids.
std::string name_of(const Method& method, const rules::Rules& rules) {
    std::string search = fmt::format("{} plies{}", method.plies, rules.beavers ? ", beavers" : "");
    if (!method.rollout) return search;
    return fmt::format("{}, {} trials of {} rolls, seed {}", search, method.rollout->most_trials,
                       method.rollout->truncation.value_or(0), method.rollout->seed);
}

std::optional<GameAnalysis> analyze_afresh(Notebook& notebook, const record::Game& game,
                                           const Method& method,
                                           const engine::AnalysisProgress& progress) {
    if (!method.rollout) {
        auto analysis = engine::analyze({.games = {game}}, method.plies, progress);
        return analysis ? std::optional{std::move(analysis->games.front())} : std::nullopt;
    }
    // The search is over in a moment, beside the rollouts.
    auto searched = analysis_of(notebook, game, {method.plies},
                                [&](int, int) { return !progress || progress(0, 1); });
    if (!searched) return std::nullopt;
    return engine::recheck_errors(game, std::move(*searched), *method.rollout, progress);
}

}  // namespace

std::string key_of(const record::Game& game) {
    const rules::Rules& rules = game.start.rules;
    std::string text = fmt::format("{} {} {}", rules.jacoby, rules.crawford, rules.european);
    for (const record::Move& move : game.moves) {
        text += fmt::format(" {} {} {}", rules::gnu_id(move.before), static_cast<int>(move.action),
                            rules::position_id(move.board_after));
    }
    return protocol::Hash{"ldb game"}.add_bytes(text).as<protocol::Id>().hex().substr(0, 32);
}

std::optional<GameAnalysis> analysis_of(Notebook& notebook, const record::Game& game,
                                        const Method& method,
                                        const engine::AnalysisProgress& progress) {
    const std::string key = key_of(game);
    const std::string name = name_of(method, game.start.rules);
    auto row =
        notebook.use([&](store::Database& file) { return store::find_analysis(file, key, name); });
    if (!row || row->engine != engine::kEngineVersion) {
        const auto moves = analyze_afresh(notebook, game, method, progress);
        if (!moves) return std::nullopt;
        row = {key, name, engine::kEngineVersion, {encoded(*moves)}};
        notebook.use([&](store::Database& file) { store::put_analysis(file, *row); });
    }
    // Even a new one is read back, so that its figures are rounded as they will be next time.
    return notebook.use([&](store::Database&) { return decoded(*row, game); });
}

std::optional<engine::Analysis> analysis_of(Notebook& notebook, const record::Match& match,
                                            const Method& method,
                                            const engine::AnalysisProgress& progress) {
    engine::Analysis analysis;
    for (const record::Game& game : match.games) {
        auto moves = analysis_of(notebook, game, method,
                                 as_part(progress, analysis.games.size(), match.games.size()));
        if (!moves) return std::nullopt;
        analysis.add(game, std::move(*moves));
    }
    return analysis;
}

engine::AnalysisProgress as_part(const engine::AnalysisProgress& progress, std::size_t index,
                                 std::size_t parts) {
    constexpr std::int64_t kShare = 1000;
    return [=](int done, int total) {
        return !progress || progress(static_cast<int>(kShare * static_cast<std::int64_t>(index) +
                                                      kShare * done / std::max(1, total)),
                                     static_cast<int>(kShare * static_cast<std::int64_t>(parts)));
    };
}

std::vector<Slip> slips_in(const record::Game& game, const GameAnalysis& moves, rules::Side side) {
    std::vector<Slip> slips;
    for (std::size_t index = 0; index < moves.size(); ++index) {
        if (game.moves[index].side != side) continue;
        for (const auto* judgement : {&moves[index].cube, &moves[index].checker}) {
            if (!*judgement || (*judgement)->loss < engine::kError) continue;
            slips.push_back({0, index, game.moves[index].before, **judgement});
            if (judgement == &moves[index].cube) slips.back().position.dice.reset();
        }
    }
    return slips;
}

std::vector<Slip> slips_in(const record::Match& match, const engine::Analysis& analysis,
                           rules::Side side) {
    std::vector<Slip> slips;
    for (std::size_t game = 0; game < analysis.games.size(); ++game) {
        for (Slip& slip : slips_in(match.games[game], analysis.games[game], side)) {
            slip.game = game;
            slips.push_back(std::move(slip));
        }
    }
    return slips;
}

void put_worst_first(std::vector<Slip>& slips) {
    std::ranges::stable_sort(slips, std::greater{},
                             [](const Slip& slip) { return slip.judgement.loss; });
}

}  // namespace ldb::study

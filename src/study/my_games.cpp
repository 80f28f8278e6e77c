#include "study/my_games.h"

#include <algorithm>

#include "base/printable.h"
#include "protocol/crypto.h"
#include "store/fields.h"
#include "store/study.h"
#include "study/problems.h"

namespace ldb::study {
namespace {

struct StoredCost {
    int errors = 0;
    std::int64_t loss = 0;

    auto fields() { return std::tie(errors, loss); }
};

struct StoredTally {
    std::size_t kind = 0;
    int checker_decisions = 0;
    int cube_decisions = 0;
    std::int64_t checker_loss = 0;
    std::int64_t cube_loss = 0;
    std::int64_t one_point_loss = 0;
    // None if nothing was lost.
    std::vector<StoredCost> cube_costs;

    auto fields() {
        return std::tie(kind, checker_decisions, cube_decisions, checker_loss, cube_loss,
                        one_point_loss, cube_costs);
    }
};

std::string tallies_of(const record::Game& game, const engine::GameAnalysis& moves,
                       rules::Side me) {
    KindTallies tallies{};
    for (std::size_t index = 0; index < moves.size(); ++index) {
        const record::Move& move = game.moves[index];
        if (move.side == me)
            tallies.at(static_cast<std::size_t>(kind_of(move.before.board)))
                .add(moves[index], game.start.rules);
    }
    std::vector<StoredTally> stored;
    for (std::size_t kind = 0; kind < tallies.size(); ++kind) {
        const engine::PlayerSummary& tally = tallies[kind];
        if (tally.decisions() == 0) continue;
        stored.push_back({kind, tally.checker_decisions, tally.cube_decisions,
                          in_millionths(tally.checker_loss), in_millionths(tally.cube_loss),
                          in_millionths(tally.one_point_loss)});
        if (tally.cube_loss == 0) continue;
        for (const auto& [errors, loss] : tally.cube_costs)
            stored.back().cube_costs.push_back({errors, in_millionths(loss)});
    }
    return store::bytes_of(stored);
}

// A table and its exported file give the same id.
std::string id_of(const record::Game& game, rules::Side me, const std::string& opponent) {
    return protocol::Hash{"ldb my game"}
        .add(static_cast<int>(me))
        .add_bytes(key_of(game) + folded(opponent))
        .as<protocol::Id>()
        .hex()
        .substr(0, 32);
}

// Any rollout is deeper than any search.
constexpr int kDepthOfRollout = engine::kMostPlies + 1;

int depth_of(const Method& method) {
    return method.plies + (method.rollout ? kDepthOfRollout : 0);
}

int plies_in(const store::MyGameRow& row) {
    return row.depth % kDepthOfRollout;
}

std::vector<std::string> find_outdated(store::Database& file) {
    return store::outdated_games(file, engine::kEngineVersion);
}

void keep_only(store::Database& file, const std::string& table, std::vector<std::string> ids) {
    std::ranges::sort(ids);
    for (const std::string& id : store::my_games_at(file, table)) {
        if (!std::ranges::binary_search(ids, id)) store::remove_my_game(file, id);
    }
}

void remove_if_from_file(store::Database& file, const std::string& id) {
    const auto row = store::find_my_game(file, id);
    if (row && row->table.empty()) store::remove_my_game(file, id);
}

// False if `progress` stopped it.
bool count_game(Notebook& notebook, const store::MyGameRow& before,
                const store::GameRecordRow& record, const record::Game& game, const Method& method,
                const engine::AnalysisProgress& progress) {
    const auto moves = analysis_of(notebook, game, method, progress);
    if (!moves) return false;
    const auto me = static_cast<rules::Side>(record.side);
    store::MyGameRow row = before;
    row.depth = depth_of(method);
    row.tallies.bytes = tallies_of(game, *moves, me);
    row.engine = engine::kEngineVersion;
    if (std::tie(row.depth, row.tallies.bytes, row.engine) ==
        std::tie(before.depth, before.tallies.bytes, before.engine))
        return true;
    notebook.use([&](store::Database& file) {
        store::Transaction transaction{file};
        store::put_my_game(file, row);
        store::put_game_record(file, record);
        set_problems(file, row, slips_in(game, *moves, me));
        transaction.commit();
    });
    return true;
}

}  // namespace

bool count_as_mine(Notebook& notebook, const record::Match& match, const Provenance& provenance,
                   const Method& method, Recount recount,
                   const engine::AnalysisProgress& progress) {
    const std::string& opponent = match.players[other(provenance.me)];
    std::vector<std::string> ids;
    ids.reserve(match.games.size());
    for (const record::Game& game : match.games)
        ids.push_back(id_of(game, provenance.me, opponent));
    // First, since a game that was played again shares problems with the one that it replaces.
    if (!provenance.table.empty())
        notebook.use([&](store::Database& file) { keep_only(file, provenance.table, ids); });
    std::string match_id;
    for (std::size_t index = 0; index < ids.size(); ++index) {
        const record::Game& game = match.games[index];
        const std::string& id = ids[index];
        // A series of matches starts each from nothing.
        if (match_id.empty() ||
            (match.rules.match_length > 0 && game.start.score == rules::Score{}))
            match_id = id;
        // It would count again once it had gone on.
        if (!game.outcome) continue;
        // A second name for me in the same file corrects the first.
        const std::string mistaken =
            id_of(game, other(provenance.me), match.players[provenance.me]);
        notebook.use([&](store::Database& file) { remove_if_from_file(file, mistaken); });
        const auto counted =
            notebook.use([&](store::Database& file) { return store::find_my_game(file, id); });
        if (counted && counted->engine == engine::kEngineVersion &&
            counted->depth + (recount == Recount::if_shallower ? 1 : 0) > depth_of(method))
            continue;
        const store::MyGameRow row = counted.value_or(
            store::MyGameRow{id, match_id, provenance.table, opponent, provenance.played});
        const store::GameRecordRow record{id, row.match, static_cast<int>(index),
                                          static_cast<int>(provenance.me), record_of(match, index)};
        // A new engine looks as far ahead as the old one did.
        Method deepest = method;
        if (!method.rollout) deepest.plies = std::max(method.plies, plies_in(row));
        if (!count_game(notebook, row, record, game, deepest, as_part(progress, index, ids.size())))
            return false;
    }
    return true;
}

bool has_outdated_games(Notebook& notebook) {
    return !notebook.use(find_outdated).empty();
}

bool recount_outdated_games(Notebook& notebook, const engine::AnalysisProgress& progress) {
    const std::vector<std::string> ids = notebook.use(find_outdated);
    for (std::size_t index = 0; index < ids.size(); ++index) {
        const auto [row, record] = notebook.use([&](store::Database& file) {
            return std::pair{store::find_my_game(file, ids[index]),
                             store::find_game_record(file, ids[index])};
        });
        if (!row || !record) continue;
        const record::Match match =
            notebook.use([&record = record](store::Database&) { return match_in(*record); });
        // A rollout is made only when it is asked for.
        const Method method{plies_in(*row)};
        if (!count_game(notebook, *row, *record, match.games.front(), method,
                        as_part(progress, index, ids.size())))
            return false;
    }
    return true;
}

KindTallies read_tallies(std::string_view bytes) {
    std::vector<StoredTally> stored;
    store::read_bytes(bytes, stored);
    KindTallies tallies{};
    for (const StoredTally& tally : stored) {
        if (tally.kind >= tallies.size()) throw store::Damaged{"a position is of no known kind"};
        tallies[tally.kind] = {tally.checker_decisions,
                               tally.cube_decisions,
                               from_millionths(tally.checker_loss),
                               from_millionths(tally.cube_loss),
                               0,
                               from_millionths(tally.one_point_loss)};
        auto& costs = tallies[tally.kind].cube_costs;
        for (std::size_t error = 0; error < std::min(costs.size(), tally.cube_costs.size());
             ++error)
            costs[error] = {tally.cube_costs[error].errors,
                            from_millionths(tally.cube_costs[error].loss)};
    }
    return tallies;
}

}  // namespace ldb::study

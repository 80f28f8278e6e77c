#include "study/progress.h"

#include <algorithm>
#include <map>

#include "base/printable.h"
#include "store/study.h"

namespace ldb::study {
namespace {

std::vector<Progress::Opponent> opponents_in(const std::vector<Progress::Match>& matches) {
    std::vector<Progress::Opponent> opponents;
    std::map<std::string, std::size_t> places;
    for (const Progress::Match& match : matches) {
        const auto [place, is_new] = places.try_emplace(folded(match.opponent), opponents.size());
        if (is_new) opponents.push_back({match.opponent});
        ++opponents[place->second].matches;
        opponents[place->second].tally.add(match.tally);
    }
    std::ranges::stable_sort(opponents, std::greater{}, [](const Progress::Opponent& opponent) {
        return opponent.tally.decisions();
    });
    return opponents;
}

}  // namespace

Progress progress_in(Notebook& notebook) {
    Progress progress;
    std::map<std::string, std::size_t> places;
    notebook.use([&](store::Database& file) {
        progress.unrecorded_games = store::count_unrecorded_games(file);
        store::visit_my_games(file, [&](const store::MyGameRow& game) {
            const auto [place, is_new] = places.try_emplace(game.match, progress.matches.size());
            if (is_new) progress.matches.push_back({game.played, game.opponent});
            Progress::Match& match = progress.matches[place->second];
            match.played = std::min(match.played, game.played);
            std::size_t kind = 0;
            for (const engine::PlayerSummary& tally : read_tallies(game.tallies.bytes)) {
                progress.kinds.at(kind++).add(tally);
                match.tally.add(tally);
            }
        });
    });
    for (const engine::PlayerSummary& tally : progress.kinds) progress.total.add(tally);
    std::ranges::stable_sort(progress.matches, {}, &Progress::Match::played);
    progress.opponents = opponents_in(progress.matches);
    return progress;
}

engine::PlayerSummary checker_part(const engine::PlayerSummary& tally) {
    return {.checker_decisions = tally.checker_decisions,
            .checker_loss = tally.checker_loss,
            .one_point_loss = tally.one_point_loss};
}

engine::PlayerSummary cube_part(const engine::PlayerSummary& tally) {
    return {.cube_decisions = tally.cube_decisions, .cube_loss = tally.cube_loss};
}

}  // namespace ldb::study

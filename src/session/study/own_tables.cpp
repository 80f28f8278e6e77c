#include "session/study/own_tables.h"

#include <algorithm>
#include <iterator>

#include "session/tables/played_match.h"
#include "store/study.h"

namespace ldb::session {

std::vector<store::Milestone> unstudied_tables(app::Client& client, study::Notebook& notebook) {
    // Those games are the engine's.
    if (client.settings.player == app::Player::computer) return {};
    std::vector<store::Milestone> unstudied;
    std::ranges::set_difference(store::all_milestones(client.database),
                                notebook.use(store::studied_tables), std::back_inserter(unstudied));
    return unstudied;
}

Homework load_homework(app::Client& client, const store::Milestone& milestone) {
    PlayedMatch played = load_played_match(client, milestone.id);
    const std::int64_t changed = store::find_summary(client.database, milestone.id).value().changed;
    return {milestone, std::move(played.match), {played.me, changed, milestone.id}};
}

bool do_homework(study::Notebook& notebook, const Homework& homework,
                 const engine::AnalysisProgress& progress) {
    if (!count_as_mine(notebook, homework.match, homework.provenance, {},
                       study::Recount::if_shallower, progress))
        return false;
    notebook.use(
        [&](store::Database& file) { store::put_studied_table(file, homework.milestone); });
    return true;
}

bool catch_up_on_study(app::Client* client, study::Notebook& notebook,
                       const engine::AnalysisProgress& progress) {
    const auto tables =
        client == nullptr ? std::vector<store::Milestone>{} : unstudied_tables(*client, notebook);
    for (std::size_t index = 0; index < tables.size(); ++index) {
        if (!do_homework(notebook, load_homework(*client, tables[index]),
                         study::as_part(progress, index, tables.size())))
            return false;
    }
    return study::recount_outdated_games(notebook, progress);
}

void restudy_table(app::Client& client, study::Notebook& notebook, const std::string& id,
                   const study::Method& method) {
    const std::vector<store::Milestone> mine = store::all_milestones(client.database);
    const auto found = std::ranges::find(mine, id, &store::Milestone::id);
    if (found == mine.end() || client.settings.player == app::Player::computer) return;
    const Homework homework = load_homework(client, *found);
    count_as_mine(notebook, homework.match, homework.provenance, method,
                  study::Recount::unless_deeper, {});
}

}  // namespace ldb::session

// Brings the finished games of the user's tables into the study file.
#pragma once

#include <vector>

#include "app/table/client.h"
#include "store/tables.h"
#include "study/my_games.h"

namespace ldb::session {

// The tables at which a game has ended since they were last studied.
std::vector<store::Milestone> unstudied_tables(app::Client& client, study::Notebook& notebook);

// All that is needed to study one, so that another thread can.
struct Homework {
    store::Milestone milestone;
    record::Match match;
    study::Provenance provenance;
};
Homework load_homework(app::Client& client, const store::Milestone& milestone);

// Each is false if `progress` stopped it.
bool do_homework(study::Notebook& notebook, const Homework& homework,
                 const engine::AnalysisProgress& progress);
// Counts the client's latest games, if there is one, and those that an earlier engine has counted.
bool catch_up_on_study(app::Client* client, study::Notebook& notebook,
                       const engine::AnalysisProgress& progress);
// Counts one table's finished games by that method, unless a deeper one has counted them.
void restudy_table(app::Client& client, study::Notebook& notebook, const std::string& id,
                   const study::Method& method);

}  // namespace ldb::session

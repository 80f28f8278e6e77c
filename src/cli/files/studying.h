// What the study commands share: the study file, the method, and a meter.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "app/table/client.h"
#include "cli/console/console.h"
#include "cli/options/options.h"
#include "study/analyses.h"

namespace ldb::cli {

// For work that can be done without storing it: if the study file cannot be used, `complain` is
// told why and the notebook is one in memory.
study::Notebook open_notebook(const app::Settings& settings,
                              const std::function<void(const std::string&)>& complain);
// The same from the user's settings, with a warning. Bad settings do not stand in the way of files.
study::Notebook open_notebook();

// From -plies, -rollout, -truncate and -seed.
study::Method method_from(const Options& options);

engine::AnalysisProgress progress_on(Meter& meter);

// Does the work with the user's tables, or with none if they have no game file.
Status with_any_tables(const std::function<Status(const app::Settings&, app::Client*)>& work);

}  // namespace ldb::cli

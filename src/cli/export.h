// `ldb -export`, and the page that the screen writes too.
#pragma once

#include <string>

#include "base/result.h"
#include "study/analyses.h"

namespace ldb::cli {

// Refused if `progress` stops it, or if the file there is not ldb's.
Status write_page(study::Notebook& notebook, const record::Match& match, const std::string& path,
                  const engine::AnalysisProgress& progress);

}  // namespace ldb::cli

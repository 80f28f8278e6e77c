// Writes an analyzed match as a web page, for -export and for the screen.
#pragma once

#include <string>

#include "base/result.h"
#include "study/analyses.h"

namespace ldb::cli {

// Refused if `progress` stops it.
Status replace_with_page(study::Notebook& notebook, const record::Match& match,
                         const std::string& path, const engine::AnalysisProgress& progress);
// Refused too if the file there is not ldb's.
Status write_page(study::Notebook& notebook, const record::Match& match, const std::string& path,
                  const engine::AnalysisProgress& progress);

}  // namespace ldb::cli

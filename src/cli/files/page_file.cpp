#include "cli/files/page_file.h"

#include "base/files.h"
#include "cli/files/overwriting.h"
#include "render/pages/match_page.h"

namespace ldb::cli {

Status replace_with_page(study::Notebook& notebook, const record::Match& match,
                         const std::string& path, const engine::AnalysisProgress& progress) {
    const auto analysis = study::analysis_of(notebook, match, {}, study::as_part(progress, 0, 2));
    const auto page = analysis
                          ? render::match_page(match, *analysis, study::as_part(progress, 1, 2))
                          : std::nullopt;
    return page ? replace_file(path, *page, Access::ordinary) : Error{"no page was written"};
}

Status write_page(study::Notebook& notebook, const record::Match& match, const std::string& path,
                  const engine::AnalysisProgress& progress) {
    if (is_foreign_file(path)) {
        return Error{path + " was not written by ldb and is left as it is; move it away first"};
    }
    return replace_with_page(notebook, match, path, progress);
}

}  // namespace ldb::cli

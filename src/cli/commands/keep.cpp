// `ldb -keep`

#include "base/printable.h"
#include "cli/commands/commands.h"
#include "cli/files/position_source.h"
#include "cli/files/studying.h"
#include "study/problems.h"

namespace ldb::cli {

Status run_keep(const Options& options) {
    const auto saved = load_position_and_roll(options.operands);
    if (!saved) return saved.error();
    const auto settings = load_settings_quietly();
    if (!settings) return settings.error();
    study::Notebook notebook{settings->study_file};
    const std::string note = options.value("say").value_or(
        std::string{first_bytes(saved->comment, study::kLongestProblemNote)});
    Status kept =
        study::keep_problem(notebook, saved->position, note, app::Surroundings::real().now());
    if (kept) print_line("Kept. ldb -drill will ask it.");
    return kept;
}

}  // namespace ldb::cli

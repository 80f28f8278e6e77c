// `ldb -progress`

#include "cli/commands/commands.h"
#include "cli/files/studying.h"
#include "cli/json/study_json.h"
#include "session/study/own_tables.h"
#include "session/study/progress_report.h"
#include "study/drill.h"

namespace ldb::cli {

Status run_progress(const Options& options) {
    return with_any_tables([&](const app::Settings& settings, app::Client* client) {
        study::Notebook notebook{settings.study_file};
        std::optional<Meter> meter{"Analyzing your games"};
        session::catch_up_on_study(client, notebook, progress_on(*meter));
        meter.reset();
        const study::Progress progress = study::progress_in(notebook);
        const int due = study::Drill{notebook}.count_due(app::Surroundings::real().now());
        const auto glyphs = prints_unicode() ? session::Glyphs::unicode : session::Glyphs::ascii;
        options.has("json") ? print(to_json(progress, due))
                            : print_line(session::describe_progress(progress, due, glyphs));
        return Status{};
    });
}

}  // namespace ldb::cli

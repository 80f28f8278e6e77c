// `ldb -analyze`: a table, a file, or a folder of files.

#include <cstdio>

#include "base/dates.h"
#include "base/files.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/files/match_source.h"
#include "cli/files/opening.h"
#include "cli/files/studying.h"
#include "cli/json/study_json.h"
#include "session/study/coaching.h"
#include "session/study/own_tables.h"

namespace ldb::cli {
namespace {

Result<rules::Side> side_named(const record::Match& match, const std::string& name) {
    for (const rules::Side side : rules::kSides) {
        if (folded(trim(match.players[side])) == folded(trim(name))) return side;
    }
    return Error{fmt::format("its players are {} and {}, and not {}", match.players.first,
                             match.players.second, clipped(printable(name), 40))};
}

// The file's own date, or else when it was saved.
std::int64_t when_played(const record::Match& match, const std::string& path) {
    constexpr std::int64_t kNanoseconds = 1'000'000'000;
    return parse_day(match.date)
        .value_or(status_of(path).value_or(FileStatus{}).modified_ns / kNanoseconds);
}

class Analyst {
public:
    Analyst(const Options& options, study::Notebook notebook)
        : options_{options}, method_{method_from(options)}, notebook_{std::move(notebook)} {}

    Status analyze_one(const std::string& name) {
        auto source = load_match(name);
        if (!source) return source.error();
        if (Status open = keep_open_games(*source); !open) return open;
        if (source->reading.saved && !options_.has("json")) return run_hint(options_);
        const record::Match& match = source->reading.match;
        if (const auto me = options_.value("as")) {
            if (!source->table.empty())
                return Error{"-as is for files; your own tables count by themselves"};
            if (const auto side = side_named(match, *me); !side)
                return Error{name + ": " + side.error().message};
        }
        std::optional<Meter> meter{"Analyzing"};
        const engine::Analysis analysis = analyze(name, match, progress_on(*meter));
        meter.reset();
        options_.has("json") ? print('[' + to_json(name, match, analysis) + "]\n")
                             : print_line(session::describe_analysis(match, analysis));
        if (source->table.empty()) return {};
        return with_client([&](app::Client& client) {
            session::restudy_table(client, notebook_, source->table, method_);
            return Status{};
        });
    }

    Status analyze_folder(const std::string& folder) {
        const auto paths = match_files_in(folder);
        if (!paths) return paths.error();
        // Each report is printed at once, so that a large folder takes no more memory than a small
        // one.
        bool has_reported = false;
        for (std::size_t index = 0; index < paths->size(); ++index) {
            const std::string& path = (*paths)[index];
            const auto reading = record::read_match_file(path);
            if (!reading) {
                warn("skipped " + reading.error().message);
                continue;
            }
            if (reading->saved) {
                warn(fmt::format("skipped {}: it is one position, which -hint and -keep take",
                                 path));
                continue;
            }
            std::optional<Meter> meter{fmt::format("Analyzing {} of {}", index + 1, paths->size())};
            const engine::Analysis analysis = analyze(path, reading->match, progress_on(*meter));
            meter.reset();
            options_.has("json")
                ? print((has_reported ? ",\n" : "[") + to_json(path, reading->match, analysis))
                : print_ratings(path, reading->match, analysis);
            has_reported = true;
        }
        if (!has_reported) return Error{folder + " holds no match that can be read"};
        if (options_.has("json")) print("]\n");
        if (options_.has("as") && counted_ == 0)
            return Error{"no match there has a player of that name"};
        if (options_.has("json")) return {};
        print_line(
            counted_ == 0
                ? "Add -as NAME to count them toward your progress and drills."
                : fmt::format("Counted as yours: {}. See ldb -progress and ldb -drill.", counted_));
        return {};
    }

private:
    engine::Analysis analyze(const std::string& path, const record::Match& match,
                             const engine::AnalysisProgress& progress) {
        engine::Analysis analysis = study::analysis_of(notebook_, match, method_, progress).value();
        const auto me = options_.value("as");
        if (!me) return analysis;
        if (const auto side = side_named(match, *me)) {
            count_as_mine(notebook_, match, {*side, when_played(match, path)}, method_,
                          study::Recount::unless_deeper, {});
            ++counted_;
        } else {
            warn(fmt::format("{} is not counted as yours: {}", path, side.error().message));
        }
        return analysis;
    }

    static void print_ratings(const std::string& path, const record::Match& match,
                              const engine::Analysis& analysis) {
        print_line(fmt::format("{}: {} PR {:.1f}, {} PR {:.1f}", printable(path),
                               match.players.first, analysis.players.first.pr(),
                               match.players.second, analysis.players.second.pr()));
        std::fflush(stdout);
    }

    const Options& options_;
    study::Method method_;
    study::Notebook notebook_;
    int counted_ = 0;
};

}  // namespace

Status run_analyze(const Options& options) {
    // With -as, to store it is the whole point.
    const auto settings = load_settings_quietly();
    if (options.has("as") && !settings) return settings.error();
    Analyst analyst{options,
                    options.has("as") ? study::Notebook{settings->study_file} : open_notebook()};
    const std::string name = options.operand(0);
    return is_folder(name) && names_file(name) ? analyst.analyze_folder(name)
                                               : analyst.analyze_one(name);
}

}  // namespace ldb::cli

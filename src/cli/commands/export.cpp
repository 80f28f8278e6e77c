// `ldb -export`
#include <algorithm>

#include "base/files.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/files/match_source.h"
#include "cli/files/overwriting.h"
#include "cli/files/page_file.h"
#include "cli/files/position_source.h"
#include "cli/files/studying.h"
#include "render/pages/anki_cards.h"
#include "render/pages/board_svg.h"
#include "render/text/match_writer.h"
#include "rules/ids.h"
#include "session/study/own_tables.h"

namespace ldb::cli {
namespace {

constexpr const char* kPositionIsPicture =
    "a position is written as a picture; end the name in .svg";

// A match file holds one match, and a permanent series may hold many.
void keep_latest_match(record::Match& match) {
    const auto begins_match = [](const record::Game& game) {
        return game.start.score == rules::Score{};
    };
    const auto latest = std::find_if(match.games.rbegin(), match.games.rend(), begins_match);
    if (match.rules.match_length == 0 || latest == match.games.rend() ||
        latest + 1 == match.games.rend()) {
        return;
    }
    match.games.erase(match.games.begin(), (latest + 1).base());
    warn(
        "that format holds one match, so only the latest of the series is written; .txt holds them "
        "all");
}

// Of an ID, or of where a match stands or ended.
Status export_picture(const std::string& name, const std::string& out) {
    auto position = rules::parse_position(name);
    if (!position) {
        const auto source = load_match(name);
        if (!source)
            return status_of(name)
                       ? source.error()
                       : Error{position.error().message + "; and " + source.error().message};
        const record::Reading& reading = source->reading;
        position =
            reading.saved ? reading.saved->position : latest_position(reading.match.games.back());
    }
    return replace_file(out, render::position_svg(*position), Access::ordinary);
}

Status export_page(const std::string& name, const std::string& out) {
    auto source = load_match(name);
    if (!source) return source.error();
    if (source->reading.saved) return Error{kPositionIsPicture};
    if (Status open = keep_open_games(*source); !open) return open;
    for (const record::Problem& problem : source->reading.problems) warn(describe(problem));
    study::Notebook notebook = open_notebook();
    Meter meter{"Analyzing"};
    return replace_with_page(notebook, source->reading.match, out, progress_on(meter));
}

Status export_cards(const std::string& out) {
    return with_any_tables([&](const app::Settings& settings, app::Client* client) -> Status {
        study::Notebook notebook{settings.study_file};
        std::optional<Meter> meter{"Analyzing your games"};
        session::catch_up_on_study(client, notebook, progress_on(*meter));
        meter.reset();
        const std::vector<study::Problem> problems = study::all_problems(notebook);
        if (problems.empty())
            return Error{
                "there is no problem to write yet; they come from your finished games, and from "
                "-keep"};
        Status written = replace_file(out, render::anki_cards(problems), Access::ordinary);
        if (written)
            print_line(fmt::format("Wrote {}. In Anki, choose File and then Import.",
                                   count_of(std::ssize(problems), "card")));
        return written;
    });
}

Status export_record(const std::string& name, const std::string& out, render::Format format) {
    auto source = load_match(name);
    if (!source) return source.error();
    for (const record::Problem& problem : source->reading.problems) warn(describe(problem));
    if (source->is_permanent && format != render::Format::transcript) {
        keep_latest_match(source->reading.match);
    }
    const render::Written written = write_match(source->reading.match, format);
    warn_all(written.warnings);
    return replace_file(out, written.text, Access::ordinary);
}

}  // namespace

Status run_export(const Options& options) {
    const std::string name = options.operand(0);
    const std::string out = options.operand(1);
    if (status_of(out) && status_of(out) == status_of(name))
        return Error{out + " is the file being read; write to another"};
    if (lower(out).ends_with(".tsv")) {
        if (name != "drill")
            return Error{"a .tsv file holds your problems as cards: ldb -export drill " +
                         printable(out)};
        Status allowed = check_overwriting(out, options);
        return allowed ? export_cards(out) : allowed;
    }
    const bool is_picture = lower(out).ends_with(".svg");
    const bool is_page = lower(out).ends_with(".html") || lower(out).ends_with(".htm");
    const auto format = render::format_for(out);
    if (!is_picture && position_named(name)) return Error{kPositionIsPicture};
    if (!is_picture && !is_page && !format) {
        return Error{fmt::format(
            "{}: end the name in .html for a page, .svg for a picture, .mat or .sgf, or "
            ".txt for a transcript; the drill goes to .tsv",
            printable(out))};
    }
    if (format == render::Format::transcript && !options.has("force") &&
        record::read_match_file(out)) {
        return Error{
            out + " is a match file, and ldb could not read the transcript back; write to another"};
    }
    if (Status allowed = check_overwriting(out, options); !allowed) return allowed;
    if (format) return export_record(name, out, *format);
    return is_picture ? export_picture(name, out) : export_page(name, out);
}

}  // namespace ldb::cli

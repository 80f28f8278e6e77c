// The actions on match files and finished play.

#include <algorithm>

#include "base/files.h"
#include "base/format.h"
#include "base/text.h"
#include "cli/chooser.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/json.h"
#include "cli/match_source.h"
#include "cli/opening.h"
#include "cli/replay.h"
#include "cli/screens.h"
#include "record/writer.h"
#include "session/overview.h"

namespace ldb::cli {
namespace {

std::string describe(const record::Problem& problem) {
    if (problem.game == 0) return problem.reason;
    return fmt::format("game {}{}: {}", problem.game,
                       problem.move > 0 ? fmt::format(", move {}", problem.move) : "",
                       problem.reason);
}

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

}  // namespace

Status run_check(const Options& options) {
    const auto reading = record::read_match_file(options.operand(0));
    if (!reading) return reading.error();
    if (options.has("json")) {
        print(to_json(*reading));
        return {};
    }
    print_line(summarize(*reading));
    for (const record::Problem& problem : reading->problems) print_line(describe(problem));
    print_line(reading->problems.empty()
                   ? "No problems."
                   : count_of(std::ssize(reading->problems), "problem") + '.');
    return {};
}

Status run_export(const Options& options) {
    const std::string out = options.operand(1);
    const auto format = record::format_for(out);
    if (!format) return format.error();
    if (status_of(out) && status_of(out) == status_of(options.operand(0))) {
        return Error{out + " is the file being read; write to another"};
    }
    if (*format == record::Format::transcript && record::read_match_file(out)) {
        return Error{
            out + " is a match file, and ldb could not read the transcript back; write to another"};
    }
    auto source = load_match(options.operand(0));
    if (!source) return source.error();
    for (const record::Problem& problem : source->reading.problems) warn(describe(problem));
    if (source->is_permanent && *format != record::Format::transcript) {
        keep_latest_match(source->reading.match);
    }
    const record::Written written = write_match(source->reading.match, *format);
    warn_all(written.warnings);
    return replace_file(out, written.text, Access::ordinary);
}

Status run_replay(const Options& options) {
    const std::string name = options.operand(0);
    const bool is_path = is_folder(name) || names_file(name);
    const bool is_file = is_path && !is_folder(name);
    const auto reading = is_file ? record::read_match_file(name) : record::Reading{};
    if (!reading) return reading.error();
    const auto show = [&](const app::Settings& settings, app::Client* client) -> Status {
        const bool is_table = !name.empty() && !is_path;
        const auto id = is_table ? session::Overview{*client}.find_table(name) : std::string{};
        if (!id) return id.error();
        const auto terminal = open_terminal(settings);
        if (!terminal) return terminal.error();
        if (is_table) return replay_table(**terminal, *client, *id);
        if (is_file) return replay_file(**terminal, name, *reading);
        choose_and_replay(**terminal, name.empty() ? "." : name, client);
        return {};
    };
    // Files need no settings, so bad ones do not stand in their way.
    const auto settings = load_settings_quietly();
    if (is_path || (name.empty() && !(settings && status_of(settings->game_file)))) {
        return show(settings ? *settings : app::Settings{}, nullptr);
    }
    return with_client([&](app::Client& client) { return show(client.settings, &client); });
}

}  // namespace ldb::cli

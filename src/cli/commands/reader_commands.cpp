// The actions on match files and finished play.

#include "base/files.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/console/console.h"
#include "cli/files/match_source.h"
#include "cli/files/opening.h"
#include "cli/files/position_source.h"
#include "cli/json/json.h"
#include "cli/screens/analysis_board.h"
#include "cli/screens/chooser.h"
#include "cli/screens/play_screen.h"
#include "cli/screens/replay.h"
#include "cli/screens/screens.h"
#include "rules/ids.h"
#include "session/tables/overview.h"

namespace ldb::cli {
namespace {

Status study_position(const rules::Position& position, const Options& options) {
    if (position.board.is_over()) return Error{"in that position the game is already over"};
    if (position.resignation || position.redouble != rules::Redouble::none)
        return Error{"an offer waits for its answer in that position; ldb -hint judges it"};
    const auto loaded = load_settings_quietly();
    const app::Settings settings = loaded ? *loaded : app::Settings{};
    const auto terminal = open_terminal(settings, options);
    if (!terminal) return terminal.error();
    show_analysis_board(**terminal, settings,
                        {with_first(position, chooser_in(position)),
                         {"you", "Opponent"},
                         {settings.colors.at(0), settings.colors.at(1)}});
    return {};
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
    if (const auto& saved = reading->saved)
        print_notice(
            {.text = std::string{trim(rules::xgid(saved->position) + '\n' + saved->comment)}});
    for (const record::Problem& problem : reading->problems) print_line(describe(problem));
    print_line(reading->problems.empty()
                   ? "No problems."
                   : count_of(std::ssize(reading->problems), "problem") + '.');
    return {};
}

Status run_replay(const Options& options) {
    const std::string name = options.operand(0);
    if (const auto position = position_named(name)) return study_position(*position, options);
    const bool is_path = is_folder(name) || names_file(name);
    const bool is_file = is_path && !is_folder(name);
    const auto reading = is_file ? record::read_match_file(name) : record::Reading{};
    if (!reading) return reading.error();
    TakenOver taken_over;
    const auto show = [&](const app::Settings& settings, app::Client* client) -> Status {
        const bool is_table = !name.empty() && !is_path;
        const auto id = is_table ? session::Overview{*client}.find_table(name) : std::string{};
        if (!id) return id.error();
        const auto terminal = open_terminal(settings, options);
        if (!terminal) return terminal.error();
        const auto left =
            is_table  ? replay_table(**terminal, *client, *id)
            : is_file ? replay_file(**terminal, settings, name, *reading)
                      : choose_and_replay(**terminal, settings, name.empty() ? "." : name, client);
        if (!left) return left.error();
        taken_over = *left;
        return {};
    };
    // Files need no settings, so bad ones do not stand in their way.
    const auto settings = load_settings_quietly();
    const bool needs_no_tables =
        is_path || (name.empty() && !(settings && status_of(settings->game_file)));
    const Status shown =
        needs_no_tables
            ? show(settings ? *settings : app::Settings{}, nullptr)
            : with_client([&](app::Client& client) { return show(client.settings, &client); });
    return taken_over ? play_on_from(*taken_over, options) : shown;
}

}  // namespace ldb::cli

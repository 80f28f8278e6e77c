#include "cli/program.h"

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <exception>
#include <map>

#include "base/files.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/help.h"
#include "cli/opening.h"
#include "tui/terminal.h"

namespace ldb::cli {
namespace {

Status run_plain(const Options& options) {
    if (options.has("say")) return run_do(options);
    if (options.has("play")) return run_screen(options);
    return options.has("read") || !tui::Terminal::is_available() ? run_read(options)
                                                                 : run_screen(options);
}

Status run_help(const Options& options) {
    const auto text = help_text(options.operand(0));
    print(text ? *text : *help_text(""));
    if (!text) warn(text.error().message);
    return {};
}

Status run_version(const Options& /*options*/) {
    print_line("ldb " LDB_VERSION);
    return {};
}

// For a command that does not open the mail itself.
template <Status (*Look)(const Options&)>
Status after_reading(const Options& options) {
    const Status read = read_first(options);
    return read ? Look(options) : read;
}

Status dispatch(const Options& options) {
    const std::map<std::string, Status (*)(const Options&)> commands{
        {"", run_plain},
        {"analyze", after_reading<run_analyze>},
        {"away", run_away},
        {"broadcast", run_broadcast},
        {"check", after_reading<run_check>},
        {"confirm", run_confirm},
        {"control", run_control},
        {"daemon", run_daemon},
        {"demo", run_demo},
        {"do", run_do},
        {"doctor", run_doctor},
        {"drill", after_reading<run_drill>},
        {"dump", after_reading<run_dump>},
        {"event", run_event},
        {"export", after_reading<run_export>},
        {"fingerprint", run_fingerprint},
        {"help", run_help},
        {"hint", after_reading<run_hint>},
        {"legal", after_reading<run_legal>},
        {"list", after_reading<run_list>},
        {"newaddr", run_newaddr},
        {"newkey", run_newkey},
        {"outbox", after_reading<run_outbox>},
        {"progress", after_reading<run_progress>},
        {"ratings", run_ratings},
        {"reconstruct", run_reconstruct},
        {"remotestart", run_remotestart},
        {"replay", after_reading<run_replay>},
        {"results", after_reading<run_results>},
        {"score", after_reading<run_score>},
        {"setup", run_setup},
        {"show", after_reading<run_show>},
        {"signin", run_signin},
        {"start", run_start},
        {"trust", run_trust},
        {"version", run_version}};
    try {
        return commands.at(options.action)(options);
    } catch (const app::Damaged& damage) {
        const auto settings = load_settings_quietly();
        return Error{settings ? app::damage_advice(*settings, damage) : damage.what()};
    } catch (const std::exception& failure) {
        return Error{failure.what()};
    }
}

}  // namespace

int run(const std::vector<std::string>& words) {
    const auto options = parse_options(words);
    if (!options) {
        warn(options.error().message + "\nldb -help all lists the options.");
        return kWrongUsage;
    }
    Status done = dispatch(*options);
    if ((std::fflush(stdout) != 0 || std::ferror(stdout) != 0) && errno != EPIPE && done) {
        done = system_error("standard output");
    }
    if (!done) warn(done.error().message);
    // Now that everything is put away, end as the signal asked.
    if (const int signal = tui::Terminal::caught_signal()) std::raise(signal);
    return done ? 0 : kRefused;
}

}  // namespace ldb::cli

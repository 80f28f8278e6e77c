#include "cli/program/program.h"

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <exception>

#include "base/files.h"
#include "cli/console/console.h"
#include "cli/program/option_table.h"
#include "cli/program/parser.h"
#include "tui/terminal/terminal.h"

namespace ldb::cli {
namespace {

Status dispatch(const Options& options) {
    try {
        return handler_for(options)(options);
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

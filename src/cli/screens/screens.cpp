#include "cli/screens/screens.h"

#include <algorithm>

#include "base/shell.h"
#include "cli/console/console.h"

namespace ldb::cli {

tui::Layout layout_for(const app::Settings& settings, const Options& options) {
    const bool has_direction = settings.has_direction || options.has("direction");
    const bool is_original =
        settings.screen ? settings.screen == app::Screen::of_1993 : has_direction;
    return {is_original ? &tui::kOriginalEdition : &tui::kStandardEdition,
            settings.home_side == app::HomeSide::left ? tui::Home::left : tui::Home::right};
}

Result<std::unique_ptr<tui::Terminal>> open_terminal(const app::Settings& settings,
                                                     const Options& options) {
    auto terminal = tui::Terminal::open(layout_for(settings, options));
    if (!terminal) return terminal;
    const ShellCommand command{settings.super_command.empty() ? "exec \"${SHELL:-/bin/sh}\""
                                                              : settings.super_command};
    (*terminal)->set_hiding_key(static_cast<char32_t>(settings.super_key), [command] {
        const auto started = std::chrono::steady_clock::now();
        const Status done = run_interactive(command);
        if (!done) warn("supercmd " + done.error().message);
        // The board must not come straight back because the command was quick.
        if (std::chrono::steady_clock::now() - started < std::chrono::seconds{1}) ask("");
    });
    return terminal;
}

engine::AnalysisProgress progress_on(tui::Terminal& terminal, const tui::Backdrop& backdrop,
                                     const std::string& task) {
    using Clock = std::chrono::steady_clock;
    // Work that takes no longer is not shown, and so does not swallow keys that were typed ahead.
    constexpr std::chrono::milliseconds kPause{150};
    return [&terminal, backdrop, task,
            next = std::make_shared<Clock::time_point>(Clock::now() + kPause),
            kPause](int done, int total) {
        if (Clock::now() < *next) return true;
        *next = Clock::now() + kPause;
        return show_progress(terminal, backdrop, task,
                             static_cast<int>(100.0 * done / std::max(1, total)));
    };
}

}  // namespace ldb::cli

#include "cli/screens.h"

#include "base/shell.h"
#include "cli/console.h"

namespace ldb::cli {

Result<std::unique_ptr<tui::Terminal>> open_terminal(const app::Settings& settings) {
    auto terminal = tui::Terminal::open();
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

}  // namespace ldb::cli

#include "cli/console/console.h"

#include <langinfo.h>
#include <pwd.h>
#include <termios.h>
#include <unistd.h>

#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <utility>

#include "base/charset.h"
#include "base/files.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"

namespace ldb::cli {
namespace {

constexpr std::chrono::milliseconds kUnnoticedTime{700};

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

std::string home_folder() {
    if (std::string home = variable("HOME"); !home.empty()) return std::filesystem::absolute(home);
    const passwd* user = getpwuid(getuid());
    return user == nullptr ? "/" : user->pw_dir;
}

void print_error(std::string_view text) {
    std::fflush(stdout);
    std::fwrite(text.data(), 1, text.size(), stderr);
}

bool errors_go_to_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

}  // namespace

void print(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stdout);
}

void print_line(std::string_view text) {
    print(printable_lines(text) + '\n');
}

void warn(std::string_view text) {
    print_error("ldb: " + printable_lines(text) + '\n');
}

void warn_all(const app::Problems& problems) {
    for (const std::string& problem : problems) warn(problem);
}

void print_notice(const words::Told& notice) {
    // Set in, so that a line of someone's message cannot pass for one of ours.
    const std::string text = replace_all(notice.text, "\n", "\n    ");
    notice.weight == app::Weight::warning ? warn(text) : print_line(text);
}

bool prints_unicode() {
    std::setlocale(LC_CTYPE, "");
    return std::string_view{nl_langinfo(CODESET)} == "UTF-8" && !variable("TERM").starts_with("vt");
}

std::optional<std::string> ask(std::string_view question) {
    print(question);
    std::fflush(stdout);
    std::string line;
    for (int c = std::getchar(); c != '\n'; c = std::getchar()) {
        if (c == EOF && line.empty()) {
            print("\n");
            return std::nullopt;
        }
        if (c == EOF) break;
        line += static_cast<char>(c);
    }
    return std::string{trim(printable(decode_text(line)))};
}

std::optional<std::string> ask_unechoed(std::string_view question) {
    termios usual{};
    const bool is_terminal = tcgetattr(STDIN_FILENO, &usual) == 0;
    // Control-C ends the line instead of the program, so that the echo always comes back.
    termios quiet = usual;
    quiet.c_lflag &= ~static_cast<tcflag_t>(ECHO | ISIG);
    quiet.c_cc[VEOL] = usual.c_cc[VINTR];
    if (is_terminal) tcsetattr(STDIN_FILENO, TCSANOW, &quiet);
    print(question);
    std::fflush(stdout);
    std::string line;
    int c = std::getchar();
    for (; c != '\n' && c != EOF && (!is_terminal || c != usual.c_cc[VINTR]); c = std::getchar()) {
        if (c != '\r') line += static_cast<char>(c);
    }
    if (is_terminal) tcsetattr(STDIN_FILENO, TCSANOW, &usual);
    print("\n");
    return c == '\n' ? std::optional{line} : std::nullopt;
}

Meter::~Meter() {
    if (shown_ && errors_go_to_terminal()) {
        print_error('\r' + std::string(task_.size() + 6, ' ') + '\r');
    }
}

void Meter::show(std::uint64_t done, std::uint64_t total) {
    if (total == 0 || std::chrono::steady_clock::now() - start_ < kUnnoticedTime) return;
    // A log gets a few lines, where a terminal gets one that keeps changing.
    const std::uint64_t step = errors_go_to_terminal() ? 1 : 25;
    const std::uint64_t percent = done * 100 / total / step * step;
    if (std::exchange(shown_, percent) == percent) return;
    print_error(fmt::format("{}: {}%{}", task_, percent, errors_go_to_terminal() ? '\r' : '\n'));
}

Result<app::Settings> load_settings_quietly() {
    const std::string home = home_folder();
    const std::string named = variable("LDBRC");
    return app::load_settings(home, named.empty() ? home + "/.ldbrc" : named);
}

Result<app::Settings> load_settings() {
    auto settings = load_settings_quietly();
    // A command may load them again, as after -read or the first run's questions.
    static bool has_warned = false;
    if (!settings || std::exchange(has_warned, true)) return settings;
    warn_all(settings->warnings);
    if (!variable("LDBRC").empty() && !status_of(settings->path)) {
        warn(fmt::format("LDBRC names {}, which does not exist", settings->path));
    }
    return settings;
}

}  // namespace ldb::cli

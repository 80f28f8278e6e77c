#include "base/shell.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>

#include "base/files.h"
#include "base/format.h"
#include "base/pipe.h"
#include "base/printable.h"
#include "base/terminal_loan.h"
#include "base/text.h"

// POSIX leaves it to the program to declare this.
extern char** environ;  // NOLINT(readability-redundant-declaration)

namespace ldb {
namespace {

constexpr std::size_t kMostOutputKept = 65536;
constexpr std::chrono::seconds kGraceAfterCancel{4};
constexpr std::chrono::seconds kTimeToType{300};

// One of a command's output streams.
struct Stream {
    Stream() {
        auto opened = open_pipe();
        if (!opened) return;
        ours = std::move(opened->reading);
        theirs = std::move(opened->writing);
    }

    void drain() {
        std::array<char, kMostOutputKept> buffer;
        const ssize_t count = ours ? read(ours.number(), buffer.data(), buffer.size()) : -1;
        if (count == 0) ours = Descriptor{};
        if (count > 0 && text.size() < kMostOutputKept) {
            text.append(buffer.data(), static_cast<std::size_t>(count));
        }
    }

    Descriptor ours;
    Descriptor theirs;
    std::string text;
};

// posix_spawn has no portable way to change the folder, so a first shell does it.
std::vector<std::string> words_for(const ShellCommand& command) {
    if (command.folder.empty()) return {"sh", "-c", command.text};
    return {"sh", "-c",           R"(CDPATH= cd -- "$1" && exec /bin/sh -c "$2" sh)",
            "sh", command.folder, command.text};
}

class Launcher {
public:
    Launcher() {
        posix_spawn_file_actions_init(&actions_);
        posix_spawnattr_init(&attributes_);
        // The command must not inherit the signals that ldb ignores or blocks.
        sigset_t signals;
        sigemptyset(&signals);
        posix_spawnattr_setsigmask(&attributes_, &signals);
        sigfillset(&signals);
        posix_spawnattr_setsigdefault(&attributes_, &signals);
    }
    Launcher(const Launcher&) = delete;
    Launcher& operator=(const Launcher&) = delete;
    ~Launcher() {
        posix_spawn_file_actions_destroy(&actions_);
        posix_spawnattr_destroy(&attributes_);
    }

    void capture(const Stream& output, const Stream& errors) {
        posix_spawn_file_actions_addopen(&actions_, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
        posix_spawn_file_actions_adddup2(&actions_, output.theirs.number(), STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&actions_, errors.theirs.number(), STDERR_FILENO);
        flags_ |= POSIX_SPAWN_SETPGROUP;
    }

    Result<pid_t> launch(const ShellCommand& command) {
        posix_spawnattr_setflags(&attributes_, static_cast<short>(flags_));
        std::vector<std::string> settings;
        for (const auto& [name, value] : command.environment) {
            settings.push_back(fmt::format("{}={}", name, value));
        }
        std::vector<char*> environment;
        for (char** inherited = environ; *inherited != nullptr; ++inherited) {
            const auto replaces = [&](const auto& setting) {
                return std::string_view{*inherited}.starts_with(setting.first + '=');
            };
            if (std::ranges::none_of(command.environment, replaces)) {
                environment.push_back(*inherited);
            }
        }
        for (std::string& setting : settings) environment.push_back(setting.data());
        environment.push_back(nullptr);
        std::vector<std::string> words = words_for(command);
        std::vector<char*> arguments(words.size() + 1);
        std::ranges::transform(words, arguments.begin(), [](std::string& w) { return w.data(); });
        const auto lock = hold_back_new_pipes();
        pid_t child = 0;
        errno = posix_spawn(&child, "/bin/sh", &actions_, &attributes_, arguments.data(),
                            environment.data());
        if (errno != 0) return system_error("could not start");
        return child;
    }

private:
    posix_spawn_file_actions_t actions_{};
    posix_spawnattr_t attributes_{};
    int flags_ = POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF;
};

int wait_for(pid_t child) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

// Watches the process rather than its pipes, which a mailer's background child may hold open.
Result<int> wait_draining(pid_t child, Stream& output, Stream& errors, std::chrono::seconds limit,
                          int cancel_descriptor, TerminalLoan& terminal) {
    using Clock = std::chrono::steady_clock;
    Clock::time_point deadline = Clock::now() + limit;
    bool is_cancelled = false;
    int pause_ms = 1;
    while (Clock::now() < deadline) {
        std::array<pollfd, 3> watched{{{output.ours.number(), POLLIN, 0},
                                       {errors.ours.number(), POLLIN, 0},
                                       {is_cancelled ? -1 : cancel_descriptor, POLLIN, 0}}};
        pause_ms =
            poll(watched.data(), watched.size(), pause_ms) > 0 ? 1 : std::min(2 * pause_ms, 50);
        if (watched.back().revents != 0) {
            is_cancelled = true;
            deadline = std::min(deadline, Clock::now() + kGraceAfterCancel);
        }
        int status = 0;
        const bool has_news = waitpid(child, &status, WNOHANG | WUNTRACED) == child;
        output.drain();
        errors.drain();
        if (!has_news) continue;
        if (!WIFSTOPPED(status)) return status;
        if (!terminal.lend_to(child)) {
            return Error{
                "asks for something on the terminal, which it cannot have here; run ldb -read"};
        }
        limit = std::max(limit, kTimeToType);
        if (!is_cancelled) deadline = Clock::now() + limit;
        kill(-child, SIGCONT);
    }
    if (is_cancelled) return Error{"was cut short, as ldb is stopping"};
    return Error{"did not finish within " + count_of(limit.count(), "second")};
}

std::string describe_ending(int status) {
    if (WIFSIGNALED(status)) return fmt::format("was ended by signal {}", WTERMSIG(status));
    return fmt::format("exited with status {}", WEXITSTATUS(status));
}

}  // namespace

Captured run_with_status(const ShellCommand& command, std::chrono::seconds limit,
                         int cancel_descriptor) {
    Stream output;
    Stream errors;
    if (!output.ours || !errors.ours) return {system_error("could not start")};
    Launcher launcher;
    launcher.capture(output, errors);
    const auto child = launcher.launch(command);
    if (!child) return {child.error()};
    output.theirs = Descriptor{};
    errors.theirs = Descriptor{};

    std::optional<TerminalLoan> terminal{std::in_place};
    const auto status = wait_draining(*child, output, errors, limit, cancel_descriptor, *terminal);
    if (!status) {
        kill(-*child, SIGKILL);
        wait_for(*child);
        terminal->discard_typing();
        return {status.error()};
    }
    // Control-C went to the command alone, and was meant for ldb too.
    const bool was_interrupted =
        terminal->is_lent() && WIFSIGNALED(*status) && WTERMSIG(*status) == SIGINT;
    terminal.reset();
    if (was_interrupted) std::raise(SIGINT);
    if (*status == 0) return {std::move(output.text), 0};
    const std::string complaint = clipped(printable(trim(errors.text)), 200);
    return {Error{describe_ending(*status) + (complaint.empty() ? "" : ": " + complaint)},
            WIFEXITED(*status) ? std::optional{WEXITSTATUS(*status)} : std::nullopt};
}

Result<std::string> run_captured(const ShellCommand& command, std::chrono::seconds limit,
                                 int cancel_descriptor) {
    return run_with_status(command, limit, cancel_descriptor).output;
}

Status run_interactive(const ShellCommand& command) {
    const auto child = Launcher{}.launch(command);
    if (!child) return child.error();
    const int status = wait_for(*child);
    if (status != 0) return Error{describe_ending(status)};
    return {};
}

}  // namespace ldb

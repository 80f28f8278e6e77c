// Runs the commands that the user has named in the settings.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/result.h"

namespace ldb {

struct ShellCommand {
    std::string text;
    std::string folder;
    // The only way to pass other people's text: a shell never reads a variable's value as code.
    std::vector<std::pair<std::string, std::string>> environment;
};

// Runs with no input, and returns its standard output. At the time limit the command is killed,
// with all it started. An error says how it failed and what it wrote to standard error.
// One that asks something on the terminal is lent it, with five minutes for the answer.
// Once `cancel_descriptor` is readable it has only a few more seconds, in which a mail that is
// on its way can still go.
Result<std::string> run_captured(const ShellCommand& command, std::chrono::seconds limit,
                                 int cancel_descriptor = -1);

// The same, with the exit status if the command ended by itself.
struct Captured {
    Result<std::string> output;
    std::optional<int> exit_status;
};
Captured run_with_status(const ShellCommand& command, std::chrono::seconds limit,
                         int cancel_descriptor);

// Runs on the user's terminal for as long as it likes.
Status run_interactive(const ShellCommand& command);

}  // namespace ldb

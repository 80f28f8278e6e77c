// What the commands share: standard output and error, and opening and closing the user's files.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "app/workspace.h"
#include "cli/options.h"

namespace ldb::cli {

// As it is: the caller has made it safe.
void print(std::string_view text);
// Any text is safe in these.
void print_line(std::string_view text);
void warn(std::string_view text);
void warn_all(const app::Problems& problems);
void print_notice(const store::Notice& notice);

// Nothing at the end of input.
std::optional<std::string> ask(std::string_view question);

// Shows how far a long task has got, on standard error, once it has taken a moment.
class Meter {
public:
    explicit Meter(std::string task) : task_{std::move(task)} {}
    Meter(const Meter&) = delete;
    Meter& operator=(const Meter&) = delete;
    ~Meter();

    void show(std::uint64_t done, std::uint64_t total);

private:
    std::string task_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::optional<std::uint64_t> shown_;
};

// From $LDBRC or ~/.ldbrc; with no file, the defaults.
Result<app::Settings> load_settings_quietly();
// The same, with warnings about unknown names.
Result<app::Settings> load_settings();

enum class Needs {
    nothing,
    // On a first run in a terminal, the questions are asked.
    mail,
};

// Opens the workspace, reads the mail first if -read was given, and does the work. Then sends what
// is due, writes the files and prints the notices, whether or not the work was refused.
Status with_workspace(const Options& options, Needs needs,
                      const std::function<Status(app::Workspace&)>& work);
// For work that changes nothing and sends nothing.
Status with_client(const std::function<Status(app::Client&)>& work);

// The mailboxes, and the files on the command line. Returns what could not be read.
app::Problems read_mail(app::Workspace& workspace, const Options& options);

}  // namespace ldb::cli

// What the commands share: standard input, output and error, and the settings.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "app/home/workspace.h"
#include "words/notices/notice_words.h"

namespace ldb::cli {

// As it is: the caller has made it safe.
void print(std::string_view text);
// Any text is safe in these.
void print_line(std::string_view text);
void warn(std::string_view text);
void warn_all(const app::Problems& problems);
void print_notice(const words::Told& notice);

// Whether the user's locale and terminal have more than ASCII.
bool prints_unicode();

// Nothing at the end of input.
std::optional<std::string> ask(std::string_view question);
// For a password, which is returned exactly as it was typed.
std::optional<std::string> ask_unechoed(std::string_view question);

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

}  // namespace ldb::cli

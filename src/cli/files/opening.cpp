#include "cli/files/opening.h"

#include <algorithm>
#include <filesystem>

#include "base/files.h"
#include "cli/console/console.h"
#include "cli/setup/first_run.h"
#include "session/mail/sending.h"

namespace ldb::cli {
namespace {

// Held letters go with a reading of the mail, and when the user leaves the screen.
session::Retry retry_after(const Options& options) {
    const bool is_plain = options.action.empty() && !options.has("say");
    const bool frees_held = is_plain || options.has("read") || options.has("play");
    return frees_held && !options.has("hold") ? session::Retry::also_held : session::Retry::now;
}

Status open_and_close(const Options& options, Needs needs,
                      const std::function<Status(app::Workspace&)>& work,
                      void (*show)(const words::Told&)) {
    auto settings = load_settings();
    if (settings && needs == Needs::mail) {
        if (offer_first_run(*settings)) settings = load_settings();
        if (Status ready = settings ? check_mail_settings(*settings) : Status{}; !ready) {
            return ready;
        }
    }
    if (!settings) return settings.error();
    const auto opened = app::Workspace::open(*settings);
    if (!opened) return opened.error();
    app::Workspace& workspace = **opened;
    if (options.has("read") && !options.action.empty()) warn_all(read_mail(workspace, options));
    Status done = work(workspace);
    warn_all(send_mail(workspace, retry_after(options)));
    warn_all(workspace.write_files());
    std::ranges::for_each(words::take_notices(workspace.client()), show);
    return done;
}

}  // namespace

Status with_workspace(const Options& options, Needs needs,
                      const std::function<Status(app::Workspace&)>& work) {
    return open_and_close(options, needs, work, print_notice);
}

Status read_first(const Options& options) {
    if (!options.has("read")) return {};
    return open_and_close(
        options, Needs::mail, [](app::Workspace&) { return Status{}; },
        [](const words::Told& notice) { warn(notice.text); });
}

Status with_client(const std::function<Status(app::Client&)>& work) {
    const auto settings = load_settings();
    if (!settings) return settings.error();
    if (!status_of(settings->game_file)) {
        return Error{"you have no games yet; ldb -start begins one"};
    }
    const auto workspace = app::Workspace::open(*settings);
    if (!workspace) return workspace.error();
    return work((*workspace)->client());
}

app::Problems read_mail(app::Workspace& workspace, const Options& options) {
    app::Problems missing;
    std::vector<app::MailFile> files;
    for (const std::string& name : options.files) {
        const std::string path =
            name == "-" ? "/dev/stdin" : std::filesystem::absolute(name).string();
        if (!status_of(path) && name.find_first_of("*?[") == std::string::npos) {
            missing.push_back(system_error(name).message);
        } else {
            files.push_back({path, !name.starts_with('/') && name != "-"});
        }
    }
    Meter meter{"Reading mail"};
    app::Problems problems = workspace.read_mail(
        files, [&](std::uint64_t done, std::uint64_t total) { meter.show(done, total); });
    problems.insert(problems.end(), missing.begin(), missing.end());
    return problems;
}

}  // namespace ldb::cli

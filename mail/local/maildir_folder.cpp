#include "mail/local/maildir_folder.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <map>

#include "base/files.h"
#include "base/format.h"
#include "base/text.h"
#include "mail/limits.h"
#include "mail/local/maildir.h"
#include "mail/scan/cursor.h"

namespace ldb::mail {
namespace {

std::string without_flags(std::string_view name) {
    return std::string{name.substr(0, name.find(':'))};
}

std::string flags_of(std::string_view name) {
    const std::size_t start = name.find(":2,");
    return start == std::string_view::npos ? "" : std::string{name.substr(start + 3)};
}

// A mail program renames a message as it is read, and moves it from new/ to cur/.
Result<std::map<std::string, std::string>> paths_by_name(const std::string& maildir) {
    std::map<std::string, std::string> paths;
    for (const std::string_view part : kMaildirFolders) {
        const std::string folder = maildir + std::string{part};
        if (!is_folder(folder)) continue;
        const auto names = list_folder(folder);
        if (!names) return names.error();
        for (const std::string& name : *names)
            paths[without_flags(name)] = fmt::format("{}/{}", folder, name);
    }
    return paths;
}

Status move_file(const std::string& from, const std::string& folder) {
    std::string flags = flags_of(name_of(from));
    if (contains(flags, "T")) return {};
    if (!contains(flags, "S")) flags += 'S';
    std::ranges::sort(flags);
    // Programs that keep a Maildir in step with a server note a UID here, which is for one folder.
    const std::string name = without_flags(name_of(from));
    const std::string to =
        fmt::format("{}/cur/{}:2,{}", folder, name.substr(0, name.find(",U=")), flags);
    const auto bytes = read_file(from, kLargestMessage);
    if (!bytes) return bytes.error();
    const bool is_taken = status_of(to).has_value();
    if (!is_taken && std::rename(from.c_str(), to.c_str()) == 0) return {};
    if (!is_taken && errno != EXDEV) return system_error(to);
    if (Status added = add_to_maildir(folder, *bytes); !added) return added;
    return unlink(from.c_str()) == 0 ? Status{} : system_error(from);
}

}  // namespace

Status make_maildir(const std::string& path) {
    for (const char* part : {"", "/tmp", "/new", "/cur"}) {
        if (mkdir((path + part).c_str(), S_IRWXU) != 0 && errno != EEXIST) {
            return system_error(path + part);
        }
    }
    return {};
}

Status add_to_maildir(const std::string& folder, std::string_view message) {
    if (Status made = make_maildir(folder); !made) return made;
    auto draft = TemporaryFile::create(folder + "/tmp/ldb", message);
    if (!draft) return draft.error();
    // A scan goes by the order of the names.
    const auto time = std::chrono::duration_cast<std::chrono::microseconds>(
                          std::chrono::system_clock::now().time_since_epoch())
                          .count();
    constexpr int kMillion = 1'000'000;
    return draft->keep_as(fmt::format("{}/cur/{}.M{:06}P{}R{:x}.ldb:2,S", folder, time / kMillion,
                                      time % kMillion, getpid(), fingerprint(message)));
}

Status move_to_maildir(const std::string& folder, const std::vector<std::string>& paths) {
    if (Status made = make_maildir(folder); !made) return made;
    std::map<std::string, std::vector<std::string>> names_by_maildir;
    for (const std::string& path : paths) {
        names_by_maildir[folder_of(folder_of(path))].push_back(without_flags(name_of(path)));
    }
    Status outcome;
    for (const auto& [maildir, names] : names_by_maildir) {
        if (status_of(maildir) == status_of(folder)) continue;
        auto present = paths_by_name(maildir);
        if (!present) return present.error();
        for (const std::string& name : names) {
            const auto found = present->extract(name);
            if (!found) continue;
            if (Status moved = move_file(found.mapped(), folder); !moved) outcome = moved;
        }
    }
    return outcome;
}

}  // namespace ldb::mail

#include "mail/local/paths.h"

#include <fcntl.h>
#include <glob.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <memory>
#include <unordered_map>

#include "base/format.h"
#include "base/text.h"
#include "mail/local/mail_file.h"
#include "mail/local/maildir.h"
#include "mail/local/mbox.h"
#include "mail/local/workers.h"
#include "mail/message/search.h"
#include "mail/scan/cursor.h"

namespace ldb::mail {
namespace {

constexpr std::string_view kWildcards = "*?[";

bool has_wildcard(std::string_view location) {
    return location.find_first_of(kWildcards) != kNowhere;
}

// The folders that exist as written stay literal, so that a home called "[old]" does no harm.
std::string as_pattern(const std::string& location) {
    std::size_t literal = location.rfind('/');
    while (literal != kNowhere && literal > 0 && !is_folder(location.substr(0, literal))) {
        literal = location.rfind('/', literal - 1);
    }
    if (literal == kNowhere) return location;
    std::string pattern;
    for (const char c : location.substr(0, literal)) {
        if (c == '\\' || kWildcards.find(c) != kNowhere) pattern += '\\';
        pattern += c;
    }
    return pattern + location.substr(literal);
}

Status add_files_in(const std::string& folder, std::vector<LocalMailbox>& mailboxes) {
    auto names = list_folder(folder);
    if (!names) return names.error();
    std::ranges::sort(*names);
    for (const std::string& name : *names) {
        std::string path = fmt::format("{}/{}", folder, name);
        const auto status = status_of(path);
        if (status && status->kind == FileStatus::Kind::file) {
            mailboxes.push_back({std::move(path), *status});
        }
    }
    return {};
}

// The marks of the files and Maildirs, each under the fingerprint of its path.
class Marks {
public:
    explicit Marks(std::string_view cursor) {
        for (CursorReader reader{cursor}; !reader.at_end();) {
            const std::uint64_t key = reader.number();
            before_[key] = reader.bytes();
        }
    }

    [[nodiscard]] std::string_view before(const std::string& path) const {
        const auto found = before_.find(fingerprint(path));
        return found == before_.end() ? std::string_view{} : found->second;
    }
    void set(const std::string& path, std::string_view mark) {
        after_.add(fingerprint(path));
        after_.add(mark);
    }
    std::string take_cursor() { return after_.take(); }

private:
    std::unordered_map<std::uint64_t, std::string_view> before_;
    CursorWriter after_;
};

Result<std::string> check_missing(const std::string& location) {
    if (has_wildcard(location)) return std::string{"a pattern that matches nothing yet"};
    if (is_folder(folder_of(location))) return std::string{"a file that does not exist yet"};
    return Error{fmt::format("{}: there is no folder {}", location, folder_of(location))};
}

}  // namespace

std::vector<std::string> expand(const std::string& location) {
    if (status_of(location)) return {location};
    if (!has_wildcard(location)) return {};
    glob_t matches{};
    const std::unique_ptr<glob_t, void (*)(glob_t*)> owner{&matches, globfree};
    if (glob(as_pattern(location).c_str(), GLOB_NOSORT, nullptr, &matches) != 0) return {};
    std::vector<std::string> paths{matches.gl_pathv, matches.gl_pathv + matches.gl_pathc};
    std::ranges::sort(paths);
    return paths;
}

Result<std::vector<LocalMailbox>> find_mailboxes(const std::string& location) {
    if (access(location.c_str(), R_OK) != 0 && errno == EACCES) return system_error(location);
    std::vector<LocalMailbox> mailboxes;
    for (std::string& path : expand(location)) {
        const auto status = status_of(path);
        // Opening a pipe blocks, so one is read only when it is asked for by name.
        if (!status || (status->kind == FileStatus::Kind::special && path != location)) continue;
        if (status->kind != FileStatus::Kind::folder || is_maildir(path)) {
            mailboxes.push_back({std::move(path), *status});
        } else if (const Status added = add_files_in(path, mailboxes); !added && path == location) {
            return added.error();
        }
    }
    return mailboxes;
}

Status check_local_present(const std::string& location, std::string_view cursor) {
    const auto status = status_of(location);
    if (status && (status->kind != FileStatus::Kind::folder || is_maildir(location))) return {};
    const bool is_named_as_folder = location.ends_with('/') && !has_wildcard(location);
    if (is_mark_of_file(Marks{cursor}.before(location)) && (status || !is_named_as_folder))
        return {};
    if (access(location.c_str(), R_OK | X_OK) != 0 && errno == EACCES)
        return system_error(location);
    return Error{fmt::format("{}: the Maildir is not there; mount it, or take it out of mailfile",
                             location)};
}

Result<std::string> scan_local(const std::string& location, std::string_view cursor,
                               Delivery& delivery) {
    const auto mailboxes = find_mailboxes(location);
    if (!mailboxes) return mailboxes.error();
    Marks marks{cursor};
    if (!is_mark_of_file(marks.before(location)) && !is_maildir(location)) delivery.note_loss();
    Status outcome;
    // One unreadable file among many must not hide the mail in the others.
    const auto record = [&](const std::string& path, const Result<std::string>& mark) {
        if (mark) {
            marks.set(path, *mark);
        } else if (path == location) {
            outcome = mark.error();
        } else {
            delivery.warn_of_stuck(mark.error().message);
        }
    };
    std::vector<MailFile> files;
    for (const auto& [path, status] : *mailboxes) {
        switch (status.kind) {
            case FileStatus::Kind::file: files.push_back({path, status, marks.before(path)}); break;
            case FileStatus::Kind::special: outcome = scan_stream(path, delivery); break;
            case FileStatus::Kind::folder:
                record(path, scan_maildir(path, marks.before(path), delivery));
                break;
        }
    }
    const auto file_marks = scan_files(files, delivery);
    for (std::size_t at = 0; at < files.size(); ++at) record(files[at].path, file_marks[at]);
    if (!outcome) return outcome.error();
    return marks.take_cursor();
}

Result<std::string> check_local(const std::string& location) {
    const auto mailboxes = find_mailboxes(location);
    if (!mailboxes) return mailboxes.error();
    for (const LocalMailbox& mailbox : *mailboxes) {
        if (access(mailbox.path.c_str(), R_OK) != 0) return system_error(mailbox.path);
        if (mailbox.status.kind != FileStatus::Kind::folder) continue;
        if (const Status opened = check_maildir(mailbox.path); !opened) return opened.error();
    }
    const std::string files = count_of(std::ssize(*mailboxes), "file");
    const auto status = status_of(location);
    if (!status) {
        return mailboxes->empty() ? check_missing(location) : "a pattern that matches " + files;
    }
    if (status->kind == FileStatus::Kind::folder) {
        return is_maildir(location) ? "a Maildir" : "a folder of " + files;
    }
    if (status->kind == FileStatus::Kind::special) return std::string{"a pipe or a device"};
    if (status->size == 0) return std::string{"an empty file"};
    const Descriptor file{open(location.c_str(), O_RDONLY | O_CLOEXEC)};
    Window window;
    window.open(file, 0);
    window.extend(kSeparatorLookahead);
    return std::string{starts_with_separator(window.text()) ? "an mbox" : "a file of saved mail"};
}

}  // namespace ldb::mail

#include "mail/local/maildir.h"

#include <fcntl.h>

#include <algorithm>
#include <cerrno>
#include <ratio>
#include <vector>

#include "base/charset.h"
#include "mail/local/workers.h"
#include "mail/message/times.h"
#include "mail/scan/cursor.h"

namespace ldb::mail {
namespace {

// A Maildir's files should never change, but a script that copies one straight into new/ can be
// caught halfway. So the latest few are looked at again.
constexpr std::size_t kLatestKept = 16;
constexpr std::size_t kFilesPerTask = 64;

// Flags after the colon change as the user reads and files the message.
std::uint64_t identity_of(std::string_view name) {
    return fingerprint(name.substr(0, name.find(':')));
}

// A program that keeps the Maildir in step with a server may have made the file much later.
std::optional<std::int64_t> arrival_of(std::string_view raw,
                                       const std::optional<FileStatus>& file) {
    const auto received = received_at(split_message(raw).header);
    if (!file) return received;
    const std::int64_t written = file->modified_ns / std::nano::den;
    return std::min(written, received.value_or(written));
}

struct Entry {
    std::size_t folder = 0;
    std::string name;
    bool is_candidate = false;
    bool is_overlong = false;
    int failure = 0;
};

struct Latest {
    std::size_t folder = 0;
    std::string name;
    std::uint64_t status = kUnsettled;
};

class Maildir {
public:
    Maildir(std::string path, std::string_view mark, Delivery& delivery)
        : path_{std::move(path)}, delivery_{delivery} {
        CursorReader reader{mark};
        for (Folder& folder : folders_) {
            folder.status = reader.number();
            folder.packed = reader.bytes();
        }
        while (!reader.at_end() && latest_.size() < kLatestKept) {
            latest_.push_back(
                {reader.number() % folders_.size(), std::string{reader.bytes()}, reader.number()});
        }
    }

    [[nodiscard]] bool has_changed() const {
        for (std::size_t folder = 0; folder < folders_.size(); ++folder) {
            const auto status = status_of(path_of(folder));
            if (status ? fingerprint(*status) != folders_[folder].status
                       : !folders_[folder].packed.empty())
                return true;
        }
        return std::ranges::any_of(latest_, [this](const Latest& one) { return has_grown(one); });
    }

    Status read_new() {
        auto entries = list_unread();
        if (!entries) return entries.error();
        remember_latest(*entries);
        share_out((entries->size() + kFilesPerTask - 1) / kFilesPerTask, delivery_,
                  [&](std::size_t task, Worker& worker) {
                      const std::size_t end = std::min(entries->size(), (task + 1) * kFilesPerTask);
                      for (std::size_t at = task * kFilesPerTask; at < end; ++at) {
                          sift((*entries)[at], worker);
                      }
                  });
        deliver(std::move(*entries));
        return {};
    }

    // True if a mail program renamed a file between the listing and the reading.
    [[nodiscard]] bool lost_sight_of_one() const { return lost_sight_of_one_; }

    [[nodiscard]] std::string mark() const {
        CursorWriter writer;
        for (const Folder& folder : folders_) {
            CursorWriter identities;
            for (const std::uint64_t identity : folder.read) identities.add(identity);
            writer.add(folder.status);
            writer.add(identities.take());
        }
        for (const Latest& one : latest_) {
            writer.add(one.folder);
            writer.add(one.name);
            writer.add(one.status);
        }
        return writer.take();
    }

private:
    struct Folder {
        std::uint64_t status = kUnsettled;
        // The sorted identities of the messages read, as in the cursor and as numbers.
        std::string_view packed;
        std::vector<std::uint64_t> read;
        Descriptor opened;
    };

    [[nodiscard]] std::string path_of(std::size_t folder) const {
        return path_ + std::string{kMaildirFolders[folder]};
    }
    [[nodiscard]] std::string path_of(std::size_t folder, const std::string& name) const {
        return path_of(folder) + '/' + name;
    }

    [[nodiscard]] bool has_grown(const Latest& one) const {
        const auto status = status_of(path_of(one.folder, one.name));
        return status && fingerprint(*status) != one.status;
    }

    Result<std::vector<Entry>> list_unread() {
        std::vector<std::uint64_t> known;
        for (Folder& folder : folders_) {
            for (CursorReader reader{folder.packed}; !reader.at_end();) {
                folder.read.push_back(reader.number());
            }
            const auto middle = known.insert(known.end(), folder.read.begin(), folder.read.end());
            std::inplace_merge(known.begin(), middle, known.end());
        }
        std::vector<Entry> entries;
        for (std::size_t index = 0; index < folders_.size(); ++index) {
            Folder& folder = folders_[index];
            const auto status = status_of(path_of(index));
            if (!status) {
                folder = {};
                continue;
            }
            folder.opened = Descriptor{open(path_of(index).c_str(), O_RDONLY | O_CLOEXEC)};
            if (fingerprint(*status) == folder.status) continue;
            folder.status = settled_fingerprint(*status);
            auto names = list_folder(path_of(index));
            if (!names) return names.error();
            folder.read.clear();
            for (std::string& name : *names) {
                folder.read.push_back(identity_of(name));
                if (!std::ranges::binary_search(known, folder.read.back())) {
                    entries.push_back({index, std::move(name)});
                }
            }
            std::ranges::sort(folder.read);
        }
        const std::size_t present = folders_[0].read.size() + folders_[1].read.size();
        if (present < known.size() + entries.size()) delivery_.note_loss();
        return entries;
    }

    void remember_latest(std::vector<Entry>& entries) {
        // Names start with the time of delivery.
        std::vector<Entry> newest(std::min(kLatestKept, entries.size()));
        std::ranges::partial_sort_copy(entries, newest, std::greater{}, &Entry::name, &Entry::name);
        std::vector<Latest> kept;
        const auto keep = [&](std::size_t folder, const std::string& name) {
            const auto status = status_of(path_of(folder, name));
            if (!status || kept.size() == kLatestKept) return;
            kept.push_back({folder, name, settled_fingerprint(*status)});
        };
        for (const Entry& entry : newest) keep(entry.folder, entry.name);
        for (const Latest& one : latest_) {
            if (has_grown(one)) {
                entries.push_back({one.folder, one.name});
                keep(one.folder, one.name);
            } else if (kept.size() < kLatestKept) {
                kept.push_back(one);
            }
        }
        latest_ = std::move(kept);
    }

    std::string_view load(Entry& entry, Window& window) const {
        const Descriptor file{openat(folders_[entry.folder].opened.number(), entry.name.c_str(),
                                     O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
        if (!file) {
            entry.failure = errno;
            return {};
        }
        window.open(file, 0);
        entry.is_overlong = window.extend(kMostScanned + 1);
        entry.failure = window.failure() == EISDIR ? 0 : window.failure();
        return window.text().substr(0, kMostScanned);
    }

    void sift(Entry& entry, Worker& worker) const {
        const std::string_view raw = load(entry, worker.window);
        entry.is_candidate = worker.filter.may_want(split_message(raw));
    }

    void deliver(std::vector<Entry> entries) {
        std::erase_if(entries, [](const Entry& entry) {
            return !entry.is_candidate && !entry.is_overlong && entry.failure == 0;
        });
        std::ranges::sort(entries, {}, &Entry::name);
        Window window;
        for (Entry& entry : entries) {
            const std::string path = path_of(entry.folder, entry.name);
            const auto status = status_of(path);
            const std::string_view raw = load(entry, window);
            if (entry.failure != 0) {
                leave_unread(entry);
                continue;
            }
            if (entry.is_overlong) delivery_.warn_of_length(path);
            delivery_.offer(raw, path, Delivery::Ending::certain, path, arrival_of(raw, status));
        }
    }

    void leave_unread(const Entry& entry) {
        Folder& folder = folders_[entry.folder];
        folder.status = kUnsettled;
        // It may have been listed in both folders while on its way from one to the other.
        for (Folder& either : folders_) std::erase(either.read, identity_of(entry.name));
        if (entry.failure == ENOENT) {
            lost_sight_of_one_ = true;
            return;
        }
        const std::string path = path_of(entry.folder, entry.name);
        errno = entry.failure;
        delivery_.warn_of_stuck(system_error(path).message);
    }

    std::string path_;
    Delivery& delivery_;
    std::array<Folder, kMaildirFolders.size()> folders_;
    std::vector<Latest> latest_;
    bool lost_sight_of_one_ = false;
};

}  // namespace

bool is_maildir(const std::string& path) {
    return std::ranges::any_of(kMaildirFolders, [&](std::string_view folder) {
        return is_folder(path + std::string{folder});
    });
}

Status check_maildir(const std::string& path) {
    for (const std::string_view part : kMaildirFolders) {
        const std::string folder = path + std::string{part};
        // By way of the dot, since its files are out of reach unless it may be searched too.
        const Descriptor opened{open((folder + "/.").c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
        if (!opened && errno != ENOENT) {
            return Error{system_error(folder).message +
                         "; make it readable, or take the Maildir out of mailfile"};
        }
    }
    return {};
}

Result<std::string> scan_maildir(const std::string& path, std::string_view mark,
                                 Delivery& delivery) {
    constexpr int kMostPasses = 3;
    if (const Status opened = check_maildir(path); !opened) return opened.error();
    std::string reached{mark};
    for (int pass = 0; pass < kMostPasses; ++pass) {
        Maildir maildir{path, reached, delivery};
        if (!maildir.has_changed()) break;
        if (const Status read = maildir.read_new(); !read) return read.error();
        reached = maildir.mark();
        if (!maildir.lost_sight_of_one()) break;
    }
    return reached;
}

}  // namespace ldb::mail

#include "base/files.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <memory>
#include <system_error>

#include "base/format.h"

namespace ldb {
namespace {

FileStatus from_stat(const struct stat& status) {
    constexpr std::int64_t kNanosecondsPerSecond = 1'000'000'000;
#ifdef __APPLE__
    const timespec modified = status.st_mtimespec;
#else
    const timespec modified = status.st_mtim;
#endif
    using enum FileStatus::Kind;
    return {.kind = S_ISREG(status.st_mode)   ? file
                    : S_ISDIR(status.st_mode) ? folder
                                              : special,
            .size = static_cast<std::uint64_t>(status.st_size),
            .inode = static_cast<std::uint64_t>(status.st_ino),
            .modified_ns = modified.tv_sec * kNanosecondsPerSecond + modified.tv_nsec};
}

std::string without_links(const std::string& path) {
    const std::unique_ptr<char, void (*)(void*)> real{realpath(path.c_str(), nullptr), std::free};
    return real ? real.get() : path;
}

// On macOS, fsync leaves the bytes in the drive's cache. Not every file system can do better.
bool flush_to_disk(int descriptor) {
#ifdef F_FULLFSYNC
    if (fcntl(descriptor, F_FULLFSYNC) == 0) return true;
#endif
    return fsync(descriptor) == 0;
}

// A new name is on disk only once its folder is.
void flush_folder_of(const std::string& path) {
    const Descriptor folder{open(folder_of(path).c_str(), O_RDONLY | O_CLOEXEC)};
    if (folder) flush_to_disk(folder.number());
}

Error too_large(std::string_view name, std::size_t limit) {
    return Error{fmt::format("{}: larger than the limit of {} MB", name, limit / kMegabyte)};
}

}  // namespace

Descriptor::~Descriptor() {
    if (number_ >= 0) close(number_);
}

Error system_error(std::string_view path) {
    return Error{fmt::format("{}: {}", path, std::generic_category().message(errno))};
}

std::optional<FileStatus> status_of(const std::string& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) return std::nullopt;
    return from_stat(status);
}

std::optional<FileStatus> status_of(const Descriptor& file) {
    struct stat status {};
    if (fstat(file.number(), &status) != 0) return std::nullopt;
    return from_stat(status);
}

bool is_folder(const std::string& path) {
    const auto status = status_of(path);
    return status && status->kind == FileStatus::Kind::folder;
}

std::string nearest_existing(std::string path) {
    while (!status_of(path) && path != folder_of(path)) path = folder_of(path);
    return path;
}

std::string mount_point_of(const std::string& path) {
    const auto device_of = [](const std::string& place) {
        struct stat status {};
        return stat(place.c_str(), &status) == 0 ? std::optional{status.st_dev} : std::nullopt;
    };
    std::string top = nearest_existing(path);
    const auto device = device_of(top);
    while (top != folder_of(top) && device_of(folder_of(top)) == device) top = folder_of(top);
    return top;
}

std::string folder_of(std::string_view path) {
    const std::size_t slash = path.rfind('/');
    if (slash == std::string_view::npos) return ".";
    return std::string{path.substr(0, slash == 0 ? 1 : slash)};
}

std::string_view name_of(std::string_view path) {
    return path.substr(path.rfind('/') + 1);
}

Result<std::vector<std::string>> list_folder(const std::string& path) {
    const auto close_folder = [](DIR* opened) { closedir(opened); };
    const std::unique_ptr<DIR, decltype(close_folder)> folder{opendir(path.c_str())};
    if (!folder) return system_error(path);
    std::vector<std::string> names;
    while (const dirent* entry = readdir(folder.get())) {
        if (entry->d_name[0] != '.') names.emplace_back(entry->d_name);
    }
    return names;
}

Result<std::string> read_file(const std::string& path, std::size_t limit) {
    const Descriptor file{open(path.c_str(), O_RDONLY | O_CLOEXEC)};
    if (!file) return system_error(path);
    if (const auto status = status_of(file); status && status->size > limit) {
        return too_large(path, limit);
    }
    return read_all(file.number(), path, limit);
}

Result<std::string> read_all(int descriptor, std::string_view name, std::size_t limit) {
    std::string bytes;
    if (struct stat status{}; fstat(descriptor, &status) == 0) {
        bytes.reserve(std::min(static_cast<std::size_t>(status.st_size), limit));
    }
    std::array<char, 65536> buffer;
    while (true) {
        const ssize_t count = read(descriptor, buffer.data(), buffer.size());
        if (count == 0) return bytes;
        if (count < 0 && errno != EINTR) return system_error(name);
        if (count > 0) bytes.append(buffer.data(), static_cast<std::size_t>(count));
        if (bytes.size() > limit) return too_large(name, limit);
    }
}

Status write_all(int descriptor, std::string_view name, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = write(descriptor, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) return system_error(name);
        if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
    }
    return {};
}

Status replace_file(const std::string& path, std::string_view bytes, Access access) {
    const std::string target = without_links(path);
    struct stat old {};
    const bool exists = stat(target.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        // A pipe or a device, such as /dev/stdout, is written to rather than replaced.
        return append_to_file(path, bytes);
    }
    auto draft = TemporaryFile::create(target, bytes);
    if (!draft) return draft.error();
    if (access == Access::ordinary && exists) {
        // What one group was allowed must not pass to another.
        const bool keeps_group =
            fchown(draft->descriptor(), static_cast<uid_t>(-1), old.st_gid) == 0;
        const mode_t others_as_group = (old.st_mode & S_IRWXO) << 3;
        fchmod(draft->descriptor(), old.st_mode & (keeps_group ? 0777 : 0707 | others_as_group));
    } else if (access == Access::ordinary) {
        const mode_t mask = umask(0);
        umask(mask);
        fchmod(draft->descriptor(), 0666 & ~mask);
    }
    return draft->keep_as(target);
}

Status create_file_once(const std::string& path, std::string_view bytes) {
    auto draft = TemporaryFile::create(path, bytes);
    if (!draft) return draft.error();
    if (!flush_to_disk(draft->descriptor())) return system_error(path);
    // A link, unlike a rename, fails when another process got there first.
    if (link(draft->path().c_str(), path.c_str()) != 0 && errno != EEXIST) {
        return draft->keep_as(path);
    }
    flush_folder_of(path);
    return {};
}

Status append_to_file(const std::string& path, std::string_view bytes) {
    const Descriptor file{open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600)};
    if (!file) return system_error(path);
    return write_all(file.number(), path, bytes);
}

Result<TemporaryFile> TemporaryFile::create(const std::string& base, std::string_view bytes) {
    std::string path = base + ".XXXXXX";
    Descriptor file{mkostemp(path.data(), O_CLOEXEC)};
    if (!file) return system_error(base);
    TemporaryFile created{std::move(path), std::move(file)};
    if (const Status written = write_all(created.descriptor(), base, bytes); !written) {
        return written.error();
    }
    return created;
}

TemporaryFile::~TemporaryFile() {
    if (!path_.empty()) unlink(path_.c_str());
}

Status TemporaryFile::keep_as(const std::string& path) {
    if (!flush_to_disk(descriptor()) || rename(path_.c_str(), path.c_str()) != 0) {
        return system_error(path);
    }
    path_.clear();
    flush_folder_of(path);
    return {};
}

}  // namespace ldb

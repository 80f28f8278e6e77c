// Reading and writing whole files. Paths are strings; errors name the file and the cause.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/result.h"

namespace ldb {

inline constexpr std::size_t kMegabyte = std::size_t{1} << 20;

// Owns a file descriptor.
class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number) : number_{number} {}
    Descriptor(Descriptor&& other) noexcept : number_{std::exchange(other.number_, -1)} {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor();

    explicit operator bool() const { return number_ >= 0; }
    [[nodiscard]] int number() const { return number_; }

private:
    int number_ = -1;
};

// "PATH: " and the system's words for the current errno.
Error system_error(std::string_view path);

struct FileStatus {
    enum class Kind { file, folder, special };
    Kind kind = Kind::file;
    std::uint64_t size = 0;
    std::uint64_t inode = 0;
    std::int64_t modified_ns = 0;

    bool operator==(const FileStatus&) const = default;
};
std::optional<FileStatus> status_of(const std::string& path);
std::optional<FileStatus> status_of(const Descriptor& file);
bool is_folder(const std::string& path);
// The path itself, or else the innermost folder on the way to it that exists.
std::string nearest_existing(std::string path);
// The outermost folder on the way to an absolute path that is on the same disk as it, or as its
// place would be. Unlike a device's number, this lasts from one start of the machine to the next.
std::string mount_point_of(const std::string& path);

// "." for a bare name.
std::string folder_of(std::string_view path);
std::string_view name_of(std::string_view path);
// The names in a folder, in no order, without those that start with a dot.
Result<std::vector<std::string>> list_folder(const std::string& path);

// Refuses a file of more than `limit` bytes without reading it all.
Result<std::string> read_file(const std::string& path, std::size_t limit);
Result<std::string> read_all(int descriptor, std::string_view name, std::size_t limit);
Status write_all(int descriptor, std::string_view name, std::string_view bytes);

// An ordinary file keeps the permissions of the one that it replaces, or else follows the umask.
enum class Access { owner_only, ordinary };

// After a crash or on a full disk the file is wholly old or wholly new. A symbolic link is kept.
Status replace_file(const std::string& path, std::string_view bytes, Access access);
// Makes a private file, whole or not at all, and leaves one that is already there alone.
Status create_file_once(const std::string& path, std::string_view bytes);
Status append_to_file(const std::string& path, std::string_view bytes);

// A private file that lasts as long as this object.
class TemporaryFile {
public:
    // The name is `base` and a random ending.
    static Result<TemporaryFile> create(const std::string& base, std::string_view bytes);
    TemporaryFile(TemporaryFile&& other) noexcept
        : path_{std::exchange(other.path_, {})}, file_{std::move(other.file_)} {}
    TemporaryFile& operator=(TemporaryFile&&) = delete;
    ~TemporaryFile();

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] int descriptor() const { return file_.number(); }
    // Flushes the file to disk and gives it a lasting name, in place of any file there.
    Status keep_as(const std::string& path);

private:
    TemporaryFile(std::string path, Descriptor file)
        : path_{std::move(path)}, file_{std::move(file)} {}
    std::string path_;
    Descriptor file_;
};

}  // namespace ldb

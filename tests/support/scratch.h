// Files for tests: those in the source tree, and a folder of one's own.
#pragma once

#include <string>
#include <string_view>

namespace ldb::test {

// The full path of a file, given its path from the top of the source tree.
std::string source_path(std::string_view relative);
std::string contents_of(const std::string& path);

// An empty folder that is removed afterwards.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    [[nodiscard]] const std::string& folder() const { return folder_; }
    [[nodiscard]] std::string path(std::string_view name) const;
    // Makes any folders on the way, and returns the file's path.
    std::string write(std::string_view name, std::string_view bytes) const;

private:
    std::string folder_;
};

}  // namespace ldb::test

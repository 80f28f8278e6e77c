#include "support/scratch.h"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "base/files.h"

namespace ldb::test {

std::string source_path(std::string_view relative) {
    return std::string{LDB_SOURCE_DIR "/"}.append(relative);
}

std::string contents_of(const std::string& path) {
    auto bytes = read_file(path, 256 * kMegabyte);
    if (!bytes) throw std::runtime_error{bytes.error().message};
    return std::move(*bytes);
}

Scratch::Scratch() : folder_{(std::filesystem::temp_directory_path() / "ldb-XXXXXX").string()} {
    if (mkdtemp(folder_.data()) == nullptr) throw std::runtime_error{system_error(folder_).message};
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

std::string Scratch::path(std::string_view name) const {
    return (folder_ + '/').append(name);
}

std::string Scratch::write(std::string_view name, std::string_view bytes) const {
    std::string file = path(name);
    std::filesystem::create_directories(folder_of(file));
    std::ofstream{file, std::ios::binary} << bytes;
    return file;
}

}  // namespace ldb::test

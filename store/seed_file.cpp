#include "store/seed_file.h"

#include "base/charset.h"
#include "base/encodings.h"
#include "base/files.h"
#include "base/text.h"

namespace ldb::store {
namespace {

constexpr std::string_view kLabel = "ldb-seed-1";
constexpr std::size_t kSeedSize = 32;

}  // namespace

Result<std::string> read_seed_file(const std::string& path) {
    const auto bytes = read_file(path, kMegabyte);
    if (!bytes) return bytes.error();
    const std::string text = decode_text(*bytes);
    const auto words = split_words(text);
    if (words.size() == 2 && equals_any_case(words[0], kLabel)) {
        if (const auto seed = from_hex(words[1]); seed && seed->size() == kSeedSize) return *seed;
    }
    return Error{path +
                 " is not an ldb key file and was left as it is; put your copy of the key "
                 "back, or move the file away and run ldb -newkey"};
}

Status create_seed_file(const std::string& path, std::string_view seed) {
    return create_file_once(path, std::string{kLabel} + ' ' + to_hex(seed) + '\n');
}

}  // namespace ldb::store

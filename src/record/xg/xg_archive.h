// The container of eXtreme Gammon's .xg and .xgp files: a few members, each packed with zlib.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/files.h"
#include "base/result.h"

namespace ldb::record {

// Unpacked. The records of a turn take 5 kB, so this is room for about 1,000 games.
inline constexpr std::size_t kLargestXgRecords = 256 * kMegabyte;
inline constexpr std::size_t kLargestXgComments = 32 * kMegabyte;

struct XgContents {
    std::string records;
    // Empty if there are none.
    std::string comments;
};

bool is_xg(std::string_view bytes);
// Sizes are checked before anything is unpacked.
Result<XgContents> unpack_xg(std::string_view bytes);

// A block of fields, in little-endian order. The caller has checked its length.
class XgFields {
public:
    explicit XgFields(std::string_view bytes) : bytes_{bytes} {}

    [[nodiscard]] int byte(std::size_t at) const { return static_cast<std::int8_t>(bytes_.at(at)); }
    [[nodiscard]] bool flag(std::size_t at) const { return byte(at) != 0; }
    [[nodiscard]] std::uint32_t bits(std::size_t at) const;
    [[nodiscard]] int number(std::size_t at) const { return static_cast<std::int32_t>(bits(at)); }
    [[nodiscard]] double real(std::size_t at) const;
    // The bytes that follow a byte with their count.
    [[nodiscard]] std::string_view counted_text(std::size_t at, std::size_t longest) const;
    // From UTF-16 that ends in a zero.
    [[nodiscard]] std::string wide_text(std::size_t at) const;

private:
    std::string_view bytes_;
};

}  // namespace ldb::record

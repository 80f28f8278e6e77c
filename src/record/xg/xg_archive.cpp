#include "record/xg/xg_archive.h"

#include <zlib.h>

#include <algorithm>
#include <bit>

#include "base/charset.h"
#include "base/format.h"

namespace ldb::record {
namespace {

constexpr std::size_t kTrailerSize = 36;
constexpr std::size_t kEntrySize = 532;
// Real files have at most four.
constexpr std::size_t kMostMembers = 64;

Error damaged(std::string_view how) {
    return Error{fmt::format("this eXtreme Gammon file is damaged: {}", how)};
}

std::uint32_t checksum_of(std::string_view bytes) {
    return static_cast<std::uint32_t>(
        crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

// Nothing unless it comes to just that size.
std::optional<std::string> inflated(std::string_view packed, std::size_t size) {
    std::string bytes(size, '\0');
    uLongf length = size;
    const int code = uncompress(reinterpret_cast<Bytef*>(bytes.data()), &length,
                                reinterpret_cast<const Bytef*>(packed.data()), packed.size());
    return code == Z_OK && length == size ? std::optional{std::move(bytes)} : std::nullopt;
}

struct Archive {
    std::string_view members;
    std::string directory;

    // Empty if there is none of that name.
    [[nodiscard]] Result<std::string> member(std::string_view name, std::string_view what,
                                             std::size_t limit) const {
        for (std::size_t at = 0; at + kEntrySize <= directory.size(); at += kEntrySize) {
            const XgFields entry{std::string_view{directory}.substr(at, kEntrySize)};
            if (entry.counted_text(0, 255) != name) continue;
            const std::size_t size = entry.bits(512);
            if (size > limit) {
                return Error{fmt::format("its {} unpack to more than the limit of {} MB", what,
                                         limit / kMegabyte)};
            }
            const std::string_view stored = members.substr(
                std::min<std::size_t>(entry.bits(520), members.size()), entry.bits(516));
            auto bytes =
                entry.flag(528) ? std::optional<std::string>{stored} : inflated(stored, size);
            if (bytes && checksum_of(*bytes) == entry.bits(524)) return *std::move(bytes);
            return damaged(fmt::format("its {} cannot be unpacked", what));
        }
        return std::string{};
    }
};

// It is found from the end of the file, so a file that was cut has none.
Result<Archive> archive_in(std::string_view bytes) {
    const Error cut{"this eXtreme Gammon file is cut short, or its end is damaged; copy it again"};
    if (bytes.size() < kTrailerSize) return cut;
    const XgFields trailer{bytes.substr(bytes.size() - kTrailerSize)};
    bytes.remove_suffix(kTrailerSize);
    const std::size_t count = trailer.bits(4);
    const std::uint64_t members_size = trailer.bits(16);
    const std::uint64_t size = members_size + trailer.bits(12);
    if (count == 0 || count > kMostMembers || size > bytes.size()) return cut;
    bytes.remove_prefix(bytes.size() - size);
    if (checksum_of(bytes) != trailer.bits(0)) return damaged("its checksum is wrong");
    const std::string_view listed = bytes.substr(members_size);
    auto directory = trailer.flag(20) ? inflated(listed, count * kEntrySize)
                                      : std::optional<std::string>{listed};
    if (!directory) return damaged("its directory cannot be unpacked");
    return Archive{bytes.substr(0, members_size), *std::move(directory)};
}

}  // namespace

bool is_xg(std::string_view bytes) {
    return bytes.starts_with("RGMH");
}

Result<XgContents> unpack_xg(std::string_view bytes) {
    const auto archive = archive_in(bytes);
    if (!archive) return archive.error();
    auto records = archive->member("temp.xg", "moves", kLargestXgRecords);
    if (!records) return records.error();
    auto comments = archive->member("temp.xgc", "comments", kLargestXgComments);
    if (!comments) return comments.error();
    return XgContents{*std::move(records), *std::move(comments)};
}

std::uint32_t XgFields::bits(std::size_t at) const {
    std::uint32_t value = 0;
    for (std::size_t place = 4; place-- > 0;)
        value = value << 8U | static_cast<std::uint8_t>(bytes_.at(at + place));
    return value;
}

double XgFields::real(std::size_t at) const {
    return std::bit_cast<double>(std::uint64_t{bits(at + 4)} << 32U | bits(at));
}

std::string_view XgFields::counted_text(std::size_t at, std::size_t longest) const {
    return bytes_.substr(at + 1,
                         std::min<std::size_t>(static_cast<std::uint8_t>(bytes_.at(at)), longest));
}

std::string XgFields::wide_text(std::size_t at) const {
    constexpr std::size_t kLongest = 256;
    std::size_t length = 0;
    while (length < kLongest && (flag(at + length) || flag(at + length + 1))) length += 2;
    return decode_text("\xFF\xFE" + std::string{bytes_.substr(at, length)});
}

}  // namespace ldb::record

#include <cstdint>

#include "match_file.h"
#include "record/xg_writer.h"

// A checksum would stop every change to the records, so other input is taken for the records
// themselves, with the comments after them, and is packed first.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace ldb;
    const std::string bytes{reinterpret_cast<const char*>(data), size};
    const std::size_t records = size - size % test::kXgRecord;
    test::try_match_file(record::is_xg(bytes)
                             ? bytes
                             : test::xg_file({bytes.substr(0, records), bytes.substr(records)}));
    return 0;
}

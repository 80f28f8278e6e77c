#include <cstdint>

#include "match_file.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    ldb::test::try_match_file({reinterpret_cast<const char*>(data), size});
    return 0;
}

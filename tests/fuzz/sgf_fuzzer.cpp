#include <cstdint>
#include <string>

#include "match_file.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    // Opened as a backgammon record, so that no input is spent on the other reader.
    std::string text = "(;GM[6]";
    ldb::test::try_match_file(text.append(reinterpret_cast<const char*>(data), size));
    return 0;
}

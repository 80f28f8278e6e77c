// Whatever is read out of armor must survive being put back in.
#include <cstdint>
#include <cstdlib>

#include "protocol/armor.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace ldb::protocol;
    const std::string text{reinterpret_cast<const char*>(data), size};
    for (const auto& block : unarmor(text)) {
        if (block && *unarmor(armor(*block)).at(0) != *block) std::abort();
    }
    if (!unarmor(without_markers(text)).empty()) std::abort();
    return 0;
}

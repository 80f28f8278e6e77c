// Any bytes are settings or a message, and a name that is accepted is fit for a packet.
#include <cstdint>
#include <cstdlib>

#include "app/config/settings.h"
#include "base/printable.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const auto settings =
        ldb::app::parse_settings({reinterpret_cast<const char*>(data), size}, "/home", "rc");
    if (settings ? ldb::printable(settings->my_name) != settings->my_name
                 : settings.error().message.empty()) {
        std::abort();
    }
    return 0;
}

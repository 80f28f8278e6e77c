#include "base/doorbell.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <stdexcept>

namespace ldb {

Doorbell::Doorbell() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC | O_NONBLOCK) != 0) {
        throw std::runtime_error{system_error("pipe").message};
    }
    heard_ = Descriptor{ends[0]};
    rung_ = Descriptor{ends[1]};
}

void Doorbell::ring() const {
    const int saved = errno;
    // A full pipe has rung already.
    [[maybe_unused]] const ssize_t written = write(rung_.number(), "!", 1);
    errno = saved;
}

bool Doorbell::answer() {
    std::array<char, 4096> rings{};
    return read(heard_.number(), rings.data(), rings.size()) > 0;
}

}  // namespace ldb

#include "base/wakeup.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <stdexcept>

namespace ldb {

Wakeup::Wakeup() {
    auto opened = open_pipe();
    if (!opened) throw std::runtime_error{opened.error().message};
    pipe_ = std::move(*opened);
    fcntl(pipe_.writing.number(), F_SETFL, O_NONBLOCK);
}

void Wakeup::signal() const {
    const int saved = errno;
    // A full pipe has been signalled already.
    [[maybe_unused]] const ssize_t written = write(pipe_.writing.number(), "!", 1);
    errno = saved;
}

bool Wakeup::clear() {
    std::array<char, 4096> signals{};
    return read(descriptor(), signals.data(), signals.size()) > 0;
}

}  // namespace ldb

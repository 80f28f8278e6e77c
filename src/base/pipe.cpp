#include "base/pipe.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>

namespace ldb {

Result<Pipe> open_pipe() {
    const auto lock = hold_back_new_pipes();
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) return system_error("pipe");
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    return Pipe{Descriptor{ends[0]}, Descriptor{ends[1]}};
}

std::unique_lock<std::mutex> hold_back_new_pipes() {
    static std::mutex mutex;
    return std::unique_lock{mutex};
}

bool is_readable(int descriptor) {
    pollfd watched{descriptor, POLLIN, 0};
    return descriptor >= 0 && poll(&watched, 1, 0) > 0;
}

}  // namespace ldb

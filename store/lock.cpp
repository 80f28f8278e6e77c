#include "store/lock.h"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>
#include <stdexcept>
#include <thread>

namespace ldb::store {

std::optional<Descriptor> take_lock(const std::string& path, std::chrono::milliseconds patience) {
    constexpr std::chrono::milliseconds kPause{10};
    Descriptor file{open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)};
    if (!file) throw std::runtime_error{system_error(path).message};
    while (flock(file.number(), LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK) throw std::runtime_error{system_error(path).message};
        if ((patience -= kPause).count() < 0) return std::nullopt;
        std::this_thread::sleep_for(kPause);
    }
    return file;
}

}  // namespace ldb::store

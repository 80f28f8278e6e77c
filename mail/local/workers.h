// Shares the reading of a large mailbox between threads.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <thread>

#include "base/files.h"
#include "mail/scan/delivery.h"
#include "mail/scan/word_filter.h"

namespace ldb::mail {

// A moving view of a file. It reads rather than maps: a mapped mailbox that a mail program
// shortens kills the process.
class Window {
public:
    // A little more than `kMostScanned`, to leave room for seeing that a message is longer.
    static constexpr std::size_t kCapacity = kMostScanned + kMegabyte;

    // Starts again at `offset` of a file that must stay open.
    void open(const Descriptor& file, std::uint64_t offset);
    // Reads up to `count` more bytes, and returns whether all of them came.
    bool extend(std::size_t count);
    void drop(std::size_t count);

    [[nodiscard]] std::string_view text() const { return {bytes_->data() + begin_, end_ - begin_}; }
    [[nodiscard]] std::uint64_t offset() const { return offset_; }
    // The errno of a read that failed, or 0.
    [[nodiscard]] int failure() const { return failure_; }

private:
    // The kernel copies fastest, on some processors three times as fast, when each byte lands at
    // the same place within a page as it has in the file.
    static constexpr std::size_t kPage = 4096;
    // Never cleared, so that only the pages in use take memory.
    struct alignas(kPage) Storage : std::array<char, kCapacity> {};

    std::unique_ptr<Storage> bytes_;
    std::size_t begin_ = 0;
    std::size_t end_ = 0;
    std::uint64_t offset_ = 0;
    int file_ = -1;
    int failure_ = 0;
};

// What each thread has for itself.
struct Worker {
    WordFilter filter;
    Window window;
};

// Runs tasks 0 to `count` - 1 in any order, and reports the progress.
void share_out(std::size_t count, const Delivery& delivery,
               const std::function<void(std::size_t task, Worker&)>& run);

// A thread that leaves every signal to the rest of the program.
std::thread start_thread(std::function<void()> run);

}  // namespace ldb::mail

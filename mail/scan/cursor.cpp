#include "mail/scan/cursor.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstring>
#include <thread>

namespace ldb::mail {
namespace {

constexpr std::size_t kNumberSize = sizeof(std::uint64_t);

constexpr std::uint64_t mixed(std::uint64_t state, std::uint64_t word) {
    constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
    state = (state ^ word) * kGoldenRatio;
    state = (state ^ state >> 32) * kGoldenRatio;
    return state ^ state >> 29;
}

}  // namespace

std::uint64_t fingerprint(std::string_view bytes) {
    std::uint64_t state = mixed(1, bytes.size());
    while (!bytes.empty()) {
        std::uint64_t word = 0;
        const std::size_t size = std::min(kNumberSize, bytes.size());
        std::memcpy(&word, bytes.data(), size);
        state = mixed(state, word);
        bytes.remove_prefix(size);
    }
    return state;
}

std::uint64_t fingerprint(const FileStatus& status) {
    return mixed(mixed(mixed(1, status.inode), status.size),
                 static_cast<std::uint64_t>(status.modified_ns));
}

std::uint64_t settled_fingerprint(const FileStatus& status) {
    using namespace std::chrono_literals;
    constexpr auto kKernelTick = 11ms;
    constexpr auto kCoarsestTick = 2s;
    const std::chrono::nanoseconds modified{status.modified_ns};
    const auto age = std::chrono::system_clock::now().time_since_epoch() - modified;
    if (modified % 1s == 0s && std::chrono::abs(age) < kCoarsestTick) return kUnsettled;
    if (age >= 0s && age < kKernelTick) std::this_thread::sleep_for(kKernelTick - age);
    return fingerprint(status);
}

void CursorWriter::add(std::uint64_t number) {
    std::array<char, kNumberSize> bytes{};
    std::memcpy(bytes.data(), &number, kNumberSize);
    bytes_.append(bytes.data(), kNumberSize);
}

void CursorWriter::add(std::string_view bytes) {
    add(bytes.size());
    bytes_ += bytes;
}

std::uint64_t CursorReader::number() {
    std::uint64_t value = 0;
    if (rest_.size() >= kNumberSize) std::memcpy(&value, rest_.data(), kNumberSize);
    rest_.remove_prefix(std::min(kNumberSize, rest_.size()));
    return value;
}

std::string_view CursorReader::bytes() {
    const std::uint64_t size = number();
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return taken.size() == size ? taken : std::string_view{};
}

}  // namespace ldb::mail

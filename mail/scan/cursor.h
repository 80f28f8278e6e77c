// The pieces from which a scan builds its record of how far it has read.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "base/files.h"

namespace ldb::mail {

// Tells accidental changes apart. It is no defence against anyone.
std::uint64_t fingerprint(std::string_view bytes);
std::uint64_t fingerprint(const FileStatus& status);

// A fingerprint that is sure to differ after any change made from now on. File times advance in
// ticks, so this waits for the tick of the last change to pass; where ticks last seconds, it
// returns `kUnsettled` instead.
std::uint64_t settled_fingerprint(const FileStatus& status);
inline constexpr std::uint64_t kUnsettled = 0;

class CursorWriter {
public:
    void add(std::uint64_t number);
    void add(std::string_view bytes);
    std::string take() { return std::move(bytes_); }

private:
    std::string bytes_;
};

// Past the end it yields zeros and empty strings, which everywhere mean "not read yet".
class CursorReader {
public:
    explicit CursorReader(std::string_view bytes) : rest_{bytes} {}
    std::uint64_t number();
    std::string_view bytes();
    [[nodiscard]] bool at_end() const { return rest_.empty(); }

private:
    std::string_view rest_;
};

}  // namespace ldb::mail

// Lengths of time as people type and read them. All are in seconds.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/result.h"

namespace ldb {

inline constexpr std::int64_t kSecondsInHour = 3600;
inline constexpr std::int64_t kSecondsInDay = 24 * kSecondsInHour;

// "10", "10d" or "10 days"; "12h" or "12 hours".
Result<std::int64_t> parse_duration(std::string_view text, std::int64_t least, std::int64_t most);

// Both are rounded to the hour, or under an hour to the minute. "9 days 4 hours"
std::string describe_duration(std::int64_t seconds);
// "9d 4h"
std::string brief_duration(std::int64_t seconds);

}  // namespace ldb

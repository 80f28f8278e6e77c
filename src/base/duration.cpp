#include "base/duration.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/format.h"
#include "base/text.h"

namespace ldb {
namespace {

using Amounts = std::vector<std::pair<std::int64_t, std::string_view>>;

Amounts amounts_in(std::int64_t seconds) {
    const std::int64_t minutes = (std::max<std::int64_t>(seconds, 0) + 30) / 60;
    if (minutes < 60) return {{minutes, "minute"}};
    const std::int64_t hours = (minutes + 30) / 60;
    Amounts amounts{{hours / 24, "day"}, {hours % 24, "hour"}};
    std::erase_if(amounts, [](const auto& amount) { return amount.first == 0; });
    return amounts;
}

}  // namespace

Result<std::int64_t> parse_duration(std::string_view text, std::int64_t least, std::int64_t most) {
    text = trim(text);
    const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
    const std::string unit = lower(trim(text.substr(digits)));
    const bool is_hours = is_one_of(unit, {"h", "hour", "hours"});
    const auto number = parse_int(text.substr(0, digits), 0, 1'000'000);
    if (!number || (!is_hours && !is_one_of(unit, {"", "d", "day", "days"}))) {
        return Error{"use a whole number of days, such as 10, or of hours, such as 12h"};
    }
    const std::int64_t seconds = *number * (is_hours ? kSecondsInHour : kSecondsInDay);
    if (seconds >= least && seconds <= most) return seconds;
    return Error{fmt::format("use from {} to {}", least == 0 ? "0" : describe_duration(least),
                             describe_duration(most))};
}

std::string describe_duration(std::int64_t seconds) {
    std::vector<std::string> words;
    for (const auto& [count, unit] : amounts_in(seconds)) words.push_back(count_of(count, unit));
    return join(words, " ");
}

std::string brief_duration(std::int64_t seconds) {
    std::vector<std::string> words;
    for (const auto& [count, unit] : amounts_in(seconds))
        words.push_back(fmt::format("{}{}", count, unit.front()));
    return join(words, " ");
}

}  // namespace ldb

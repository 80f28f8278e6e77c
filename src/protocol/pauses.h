// Stretches of time in which a clock stands still, and the allowance for holidays.
#pragma once

#include <tuple>
#include <vector>

#include "protocol/terms.h"

namespace ldb::protocol {

// In any 365 days: for each player at a table, and for each entrant in an event.
inline constexpr Time kMostTimeAway = 30 * kSecondsInDay;

struct Pause {
    Time from = 0;
    Time until = 0;
    auto fields() { return std::tie(from, until); }
};
// In order, and none within another.
using Pauses = std::vector<Pause>;

// From pauses in any order, which may overlap.
Pauses merged(std::vector<Pause> pauses);

// How long a clock runs between the two.
Time time_between(Time start, Time end, const Pauses& pauses);
// When a clock that starts then has run for that long.
Time end_of_run(Time start, Time duration, const Pauses& pauses);

// How long someone with those holidays may be away from that moment.
Time allowance_at(Time moment, const Pauses& holidays);
// As far as the allowance goes. Its start ends any earlier holiday.
void add_holiday(Pauses& holidays, Pause wanted);

}  // namespace ldb::protocol

#include "protocol/pauses.h"

#include <algorithm>

namespace ldb::protocol {

Pauses merged(std::vector<Pause> pauses) {
    std::ranges::sort(pauses, {}, &Pause::from);
    Pauses apart;
    for (const Pause& pause : pauses) {
        if (pause.until <= pause.from) continue;
        if (apart.empty() || apart.back().until < pause.from) apart.push_back(pause);
        apart.back().until = std::max(apart.back().until, pause.until);
    }
    return apart;
}

Time time_between(Time start, Time end, const Pauses& pauses) {
    Time running = std::max<Time>(end - start, 0);
    for (const auto& [from, until] : pauses)
        running -= std::max<Time>(std::min(until, end) - std::max(from, start), 0);
    return running;
}

Time end_of_run(Time start, Time duration, const Pauses& pauses) {
    Time end = start + duration;
    for (const auto& [from, until] : pauses) {
        if (from <= end && until > start) end += until - std::max(from, start);
    }
    return end;
}

Time allowance_at(Time moment, const Pauses& holidays) {
    constexpr Time kYear = 365 * kSecondsInDay;
    return kMostTimeAway - (kYear - time_between(moment - kYear, moment, holidays));
}

void add_holiday(Pauses& holidays, Pause wanted) {
    const Time from = wanted.from;
    while (!holidays.empty() && holidays.back().from >= from) holidays.pop_back();
    if (!holidays.empty()) holidays.back().until = std::min(holidays.back().until, from);
    const Time until = std::min(wanted.until, from + allowance_at(from, holidays));
    if (until > from) holidays.push_back({from, until});
}

}  // namespace ldb::protocol

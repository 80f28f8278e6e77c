// A table's timing in words.
#pragma once

#include <string>

#include "app/table/timing.h"

namespace ldb::words {

// "within 3 days (1 day, if you have had such a notice at this table before)"
std::string describe_notice_period(const protocol::TimeControl& clock);

// For a list or a screen: "waited 3d, time 6d 21h - 11d", with mine first. Empty for a closed
// table.
std::string brief_timing(const app::Timing& timing);

// In sentences, for either player. Empty when there is nothing to say.
std::string describe_timing(const app::Client& client, const app::Table& table, rules::Side reader);

}  // namespace ldb::words

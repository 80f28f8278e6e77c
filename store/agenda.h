// What events have yet to look at, and from when. It is all that makes a move cost the same in a
// club of any size.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "store/sqlite.h"

namespace ldb::store {

// The time of what need not wait until the mail has been read.
inline constexpr std::int64_t kAtOnce = 1;

// In the order in which they are looked at. The numbers are stored.
enum class Subject { table = 0, pairing = 1, event = 2 };

// Brings it forward to that time, unless it is due sooner.
void put_on_agenda(Database& database, Subject subject, const std::string& id,
                   std::int64_t due = kAtOnce);
// With a time of 0 it is taken off.
void reschedule(Database& database, Subject subject, const std::string& id, std::int64_t due);

// The earliest first.
std::vector<std::string> due_by(Database& database, Subject subject, std::int64_t time);
bool has_event_work(Database& database, std::int64_t time);

}  // namespace ldb::store

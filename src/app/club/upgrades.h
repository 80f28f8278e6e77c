// An event that began before packets of version 3. Its director writes only those now, so a member
// gets no new table, and no ruling on time, until their ldb has shown that it reads them.
#pragma once

#include <span>

#include "app/club/event.h"

namespace ldb::app {

// So often at most are the member and the director reminded.
inline constexpr protocol::Time kTimeBetweenUpgradeMails = 7 * kDay;

// For the new packets of a reading.
void note_upgrades(Client& client, std::span<const protocol::Packet> packets);

// At the director's.
bool must_upgrade(Client& client, const StoredEvent& event, const club::EntrantLine& entrant);
// Returns whether they must, and then asks them to if it is time.
bool awaits_upgrade(Client& client, const StoredEvent& event, const club::EntrantLine& entrant);

}  // namespace ldb::app

// Which of the user's computers sends a letter that more than one of them may have.
//
// Each puts a ticket for it in the folder and reads the folder back, and the first ticket there
// sends. A club's letter goes into the folder with its ticket, which is then a lease. If that runs
// out before the letter is done, another computer takes it over, so no letter is lost with a disk.
#pragma once

#include <string>

#include "app/table/client.h"

namespace ldb::app {

inline constexpr protocol::Time kLengthOfLease = kHour;

// From anything that two computers would say alike of it.
std::string letter_key(const std::string& description);
// Whether some computer has put a shared letter with that key in its outbox.
bool is_written(const Client& client, const std::string& key);

enum class Clearance {
    mine,
    // My ticket has not been read back.
    awaits_folder,
    // Another computer sends it. A shared letter is kept until that is done.
    elsewhere,
    needs_new_ticket,
};
Clearance clearance_of(const Client& client, const store::Letter& letter);
void renew_ticket(Client& client, const store::Letter& letter);

// What the folder is to have of a shared letter's ticket.
store::Lease lease_to_copy(const Client& client, const store::Letter& letter);
// In the folder's order.
void take_lease(Client& client, const store::Letter& letter, const store::Lease& lease);

}  // namespace ldb::app

// Letters that have come back, or that the server refused for good. While one holds up a turn, that
// turn's clock stands.
#pragma once

#include <string>

#include "app/outbox/queue.h"
#include "store/sent.h"

namespace ldb::app {

// At the end of each Message-ID, by which a bounce is known.
inline constexpr std::size_t kMailIdDigits = 32;
// A bounce comes within days, and may then lie unread through a month away.
inline constexpr protocol::Time kTimeSentIsKept = 45 * kDay;
// The first is at once, and the last after about five days.
inline constexpr int kMostRetries = 8;

enum class Prospect { may_pass, lasting };
// Returns whether it will go again by itself. The caller concludes its table.
bool note_return(Client& client, store::SentLetter sent, const std::string& cause,
                 Prospect prospect);

// Queues again those whose time has come, or whose address has been corrected. Returns them.
std::vector<store::Letter> retry_returned(Client& client);
// The same for all that hold up that turn. False if there are none.
bool retry_returned(Client& client, const std::string& turn);

}  // namespace ldb::app

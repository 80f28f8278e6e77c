// Decides which of all the packets that have come for a table make up its log.
//
// A player who was restored from a backup can sign two packets for one place. The one that has
// been answered counts. Until either is, the receiver keeps the first, and the author goes along
// with whichever the receiver says that they hold.
#pragma once

#include <string>
#include <vector>

#include "protocol/log.h"

namespace ldb::protocol {

struct Refusal {
    Packet packet;
    std::string reason;
};

struct Settlement {
    // How many entries of the old log are still in the new one.
    int kept = 0;
    // Legal, but not in the log: another packet has their place.
    std::vector<Packet> rivals;
    // Following a packet that has not come.
    std::vector<Packet> adrift;
    std::vector<Refusal> refused;
    // Two packets for one place have both been answered.
    bool disputed = false;
};

// `loose` are the log packets not yet in the log, in order of arrival. `their_head` is the head
// named in the opponent's latest note, if any.
Settlement settle(Log& log, const std::vector<Packet>& loose, rules::Side me, const Id& their_head);

}  // namespace ldb::protocol

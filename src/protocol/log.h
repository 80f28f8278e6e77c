// A table's packets from the invitation on, each known to be legal.
#pragma once

#include <vector>

#include "base/result.h"
#include "protocol/packet.h"
#include "protocol/state.h"

namespace ldb::protocol {

struct Entry {
    Packet packet;
    Event event;
};

class Log {
public:
    static Result<Log> start(const Packet& invite);

    // Changes nothing when it refuses.
    Status append(const Packet& packet);
    // The log as it was when it had `size` entries, at least one.
    [[nodiscard]] Log cut_to(int size) const;

    [[nodiscard]] const State& state() const { return state_; }
    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
    [[nodiscard]] int size() const { return state_.seq; }
    [[nodiscard]] const Packet& at(int seq) const {
        return entries_.at(static_cast<std::size_t>(seq)).packet;
    }
    [[nodiscard]] const Invite& invite() const { return std::get<Invite>(at(0)->content); }
    // Whether the packet's `seq` and `prev` name a moment of this log.
    [[nodiscard]] bool passes_through(const Packet& packet) const {
        return packet->seq >= 1 && packet->seq <= size() &&
               at(packet->seq - 1).id() == packet->prev;
    }

private:
    Log(State state, const Packet& invite);

    State state_;
    std::vector<Entry> entries_;
};

}  // namespace ldb::protocol

#include "protocol/log.h"

#include <cassert>

namespace ldb::protocol {

Log::Log(State state, const Packet& invite)
    : state_{std::move(state)}, entries_{{invite, {rules::Side::first, state_.position}}} {}

Result<Log> Log::start(const Packet& invite) {
    auto state = start_table(invite);
    if (!state) return state.error();
    return Log{std::move(*state), invite};
}

Status Log::append(const Packet& packet) {
    auto transition = apply(state_, packet);
    if (!transition) return transition.error();
    state_ = std::move(transition->after);
    entries_.push_back({packet, transition->event});
    return {};
}

Log Log::cut_to(int size) const {
    Log shorter = *start(at(0));
    for (int seq = 1; seq < size; ++seq) {
        [[maybe_unused]] const Status appended = shorter.append(at(seq));
        assert(appended);
    }
    return shorter;
}

}  // namespace ldb::protocol

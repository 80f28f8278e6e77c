#include "protocol/lateness.h"

#include <algorithm>

namespace ldb::protocol {

NextStep next_step(const AwaitedTurn& turn, const MailRead& mail, Time now) {
    using enum NextStep::Kind;
    using enum NextStep::Hindrance;
    constexpr Time kTimeBetweenLooks = 600;
    const Time due = turn.notice_ends.value_or(turn.deadline);
    if (turn.delivery != Delivery::gone) {
        return {wait, turn.delivery == Delivery::unsent ? unsent : returned,
                std::max(due, now + kTimeBetweenLooks)};
    }
    if (now < due) return {wait, none, due};
    if (mail.opened_at < due) return {wait, not_opened, now};
    if (!turn.notice_ends) return {give_notice, none, now};
    if (mail.unread_at > turn.sent_at) return {wait, unread, now};
    return {rule, none, now};
}

}  // namespace ldb::protocol

#include "app/table/schedule.h"

#include <algorithm>

#include "app/memory/marks.h"
#include "app/table/ending.h"
#include "app/table/mail_read.h"

namespace ldb::app {
namespace {

using protocol::Phase;

// The wait doubles with each reminder, up to eight times the first.
constexpr int kMostDoublings = 3;
// A ruling against me can change when my computer's date is put right, and the score must follow.
constexpr protocol::Time kTimeToMendClock = 90 * kDay;

// Far off while the clock runs with nothing to do, so that it is still known to be running.
protocol::Time when_clock_is_due(const Client& client, const Table& table) {
    constexpr protocol::Time kNever = protocol::Time{1} << 50;
    const bool is_open = closure_of(client, table) == Closure::open;
    if (!table.clock) return is_open && table.terms().clock ? kNever : 0;
    const protocol::ClockReading& clock = *table.clock;
    const protocol::Time tomorrow = (client.now() / kDay + 1) * kDay;
    if (table.awaits_withdrawal(client.now())) return tomorrow;
    if (clock.ruling.state != protocol::ClaimState::none) {
        if (clock.ruling.final_at > client.now()) return clock.ruling.final_at;
        const bool may_change = clock.ruling.loser == table.me() &&
                                client.now() < clock.ruling.final_at + kTimeToMendClock;
        return may_change ? tomorrow : 0;
    }
    if (!is_open || table.row.disputed) return 0;
    // The director gives the notice, and needs only to hear that the time has run out.
    if (table.terms().event && !table.is_users()) return kNever;
    if (table.terms().event && table.state().writer() == table.them())
        return clock.deadline < client.now() ? kNever : clock.deadline + 1;
    if (table.state().writer() == table.them()) {
        const protocol::NextStep step = next_step(client, table);
        return step.kind == protocol::NextStep::Kind::rule ? kNever
                                                           : std::max<protocol::Time>(step.at, 1);
    }
    return !store::has_mark(client.database, warning_mark(table))
               ? std::max<protocol::Time>(clock.deadline - kTimeOfWarning, 1)
               : kNever;
}

}  // namespace

protocol::NextStep next_step(const Client& client, const Table& table) {
    const protocol::ClockReading& clock = table.clock.value();
    return next_step(client, table.name_of_turn(), {clock.began, clock.deadline, clock.claim_from});
}

store::PassingMark<> warning_mark(const Table& table) {
    return marks::warned_of_deadline(table.state().head, table.clock.value().deadline);
}

bool is_owed_reminder(const Client& client, const Table& table, const Turn& turn) {
    if (client.settings.timeout_days == 0) return false;
    if (table.seats[table.me()].plays_by_reply() && turn.is_mine)
        return table.row.reminders < kGuestSeat.most_reminders(table.state().phase);
    if (!turn.allows(rules::Verb::resend)) return false;
    if (table.is_entry() || table.has_plain_acceptance) return false;
    if (table.clock && table.clock->claim_from && table.their_seat().plays_by_reply()) return false;
    return table.row.reminders < table.their_seat().most_reminders(table.state().phase);
}

protocol::Time wait_before_reminder(const Client& client, const store::TableRow& row) {
    return client.settings.timeout_days * kDay << std::min(row.reminders, kMostDoublings);
}

void set_timer(const Client& client, Table& table, const Turn& turn) {
    table.row.clock_due = when_clock_is_due(client, table);
    protocol::Time& wake_at = table.row.wake_at;
    if (!is_owed_reminder(client, table, turn)) {
        wake_at = 0;
    } else if (wake_at == 0) {
        wake_at = client.now() + wait_before_reminder(client, table.row);
    }
    if (table.state().phase == Phase::invited && closure_of(client, table) == Closure::open &&
        table.expires() > client.now()) {
        wake_at = wake_at == 0 ? table.expires() : std::min(wake_at, table.expires());
    }
}

}  // namespace ldb::app

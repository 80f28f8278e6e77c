#include "app/table/timing.h"

#include <algorithm>

#include "app/memory/facts.h"
#include "app/table/ending.h"
#include "app/table/waits.h"

namespace ldb::app {
namespace {

using protocol::Time;

// A word from the opponent breaks the silence, but an answer from their program does not.
Time last_heard_from(const Client& client, const Table& table) {
    const Time now = client.now();
    const Time guest_wrote = table.their_seat().plays_by_reply()
                                 ? store::fact(client.database, facts::guest_wrote(table.row.id))
                                 : 0;
    Time last = std::max(table.row.since, guest_wrote <= now ? guest_wrote : 0);
    for (const protocol::Packet& note : table.notes) {
        if (note.as<protocol::Chat>() != nullptr && table.author_of(note) == table.them() &&
            note->time <= now)
            last = std::max(last, note->time);
    }
    return last;
}

void read_clocks(const Table& table, protocol::Delivery delivery, Timing& timing) {
    const protocol::ClockReading& clock = table.clock.value();
    const rules::Side writer = table.state().writer();
    timing.is_unreachable = !timing.is_my_turn && delivery == protocol::Delivery::returned;
    Time deadline = clock.deadline;
    rules::BySide<Time> left = clock.left;
    if (clock.ruling.state == protocol::ClaimState::pending) {
        timing.may_end_at = clock.ruling.final_at;
    } else if (delivery == protocol::Delivery::gone ||
               (delivery == protocol::Delivery::unsent && clock.claim_from > timing.now)) {
        timing.may_end_at = clock.claim_from;
    }
    // The account that gave the notice may be ahead of this one.
    if (clock.claim_from && *clock.claim_from < deadline) {
        deadline = *clock.claim_from;
        left[writer] = std::clamp<Time>(deadline - timing.now, 0, left[writer]);
    }
    timing.clocks = {deadline, left[table.me()], left[table.them()], clock.away_until[writer]};
}

}  // namespace

void note_word_from_guest(Client& client, const Table& table) {
    store::set_fact(client.database, facts::guest_wrote(table.row.id), client.now());
}

void note_late_reading(Client& client, const Table& table, const protocol::Packet& move,
                       Time came) {
    if (client.now() - came >= kShortestWait) observe(client, table.row.id, move, came);
}

Timing timing_of(const Client& client, const Table& table) {
    Timing timing{.now = client.now(),
                  .since = table.row.since,
                  .is_open = closure_of(client, table) == Closure::open && !table.row.disputed,
                  .is_my_turn = table.state().writer() == table.me() || !table.person};
    if (!timing.is_open || table.log.size() == 1 || table.is_practice()) return timing;
    if (table.clock) read_clocks(table, delivery_of(client, table.name_of_turn()), timing);
    const bool waits_for_them = !timing.is_my_turn || (table.has_gap && !table.clock);
    if (waits_for_them && timing.ending() == rules::Verb::abandon && !table.terms().event) {
        // Another ldb believes an abandonment only after a silence that it knows of itself.
        const bool is_at_once = timing.is_unreachable && table.their_seat().plays_by_reply();
        timing.may_end_at =
            is_at_once ? timing.now : last_heard_from(client, table) + kLongestSilence;
    }
    timing.is_my_turn = !waits_for_them;
    return timing;
}

Timing timing_of(const store::Summary& summary, Time now, TurnMail mail) {
    Timing timing{.now = now,
                  .since = summary.since,
                  .is_open = summary.waiting != store::Waiting::nobody,
                  .is_my_turn = summary.waiting == store::Waiting::me,
                  .is_unreachable = summary.stage == store::Stage::unreachable};
    const bool is_stopped =
        mail == TurnMail::held_up && !timing.is_my_turn && summary.deadline != 0;
    if (summary.may_end_at != 0 && (!is_stopped || timing.is_unreachable))
        timing.may_end_at = summary.may_end_at;
    if (summary.deadline == 0) return timing;
    Timing::Clocks clocks{summary.deadline, summary.my_time, summary.their_time,
                          summary.away_until > now ? summary.away_until : 0};
    Time& running = timing.is_my_turn ? clocks.mine : clocks.theirs;
    if (is_stopped && running > 0) clocks.deadline = std::max(clocks.deadline, now + running);
    running = std::clamp<Time>(clocks.deadline - now, 0, running);
    timing.clocks = clocks;
    return timing;
}

void store_timing(const Timing& timing, store::Summary& summary) {
    const Timing::Clocks clocks = timing.clocks.value_or(Timing::Clocks{});
    const bool is_blocked = timing.is_my_turn && summary.waiting != store::Waiting::me;
    summary.since = timing.since;
    summary.deadline = clocks.deadline;
    summary.my_time = clocks.mine;
    summary.their_time = clocks.theirs;
    summary.away_until = clocks.away_until;
    summary.may_end_at = is_blocked ? 0 : timing.may_end_at.value_or(0);
}

}  // namespace ldb::app

#include "app/table/timing.h"

#include <algorithm>

#include "base/text.h"
#include "store/facts.h"

namespace ldb::app {
namespace {

using protocol::Time;

std::string guest_word_fact(const Table& table) {
    return "guest wrote " + table.row.id;
}

// A word from the opponent breaks the silence, but an answer from their program does not.
Time last_heard_from(const Client& client, const Table& table) {
    const Time now = client.now();
    const std::string guest_wrote = table.their_seat().plays_by_reply()
                                        ? store::fact(client.database, guest_word_fact(table))
                                        : "";
    Time last = std::max(table.row.since, parse_int64(guest_wrote, 0, now).value_or(0));
    for (const protocol::Packet& note : table.notes) {
        if (note.as<protocol::Chat>() != nullptr && table.author_of(note) == table.them() &&
            note->time <= now)
            last = std::max(last, note->time);
    }
    return last;
}

}  // namespace

void note_word_from_guest(Client& client, const Table& table) {
    store::set_fact(client.database, guest_word_fact(table), std::to_string(client.now()));
}

Timing timing_of(const Client& client, const Table& table) {
    Timing timing{.now = client.now(),
                  .since = table.row.since,
                  .is_open = closure_of(client, table) == Closure::open && !table.row.disputed,
                  .is_my_turn = table.state().writer() == table.me() || !table.person};
    if (!timing.is_open || table.log.size() == 1 || table.is_practice()) return timing;
    if (!table.clock) {
        if ((!timing.is_my_turn || table.has_gap) && !table.terms().event)
            timing.may_end_at = last_heard_from(client, table) + kLongestSilence;
        timing.is_my_turn &= !table.has_gap;
        return timing;
    }
    const protocol::ClockReading& clock = *table.clock;
    timing.clocks = {clock.deadline, clock.left[table.me()], clock.left[table.them()],
                     clock.away_until[table.state().writer()]};
    timing.may_end_at = clock.ruling.verdict == protocol::Verdict::pending ? clock.ruling.final_at
                                                                           : clock.claim_from;
    return timing;
}

Timing timing_of(const store::Summary& summary, Time now) {
    Timing timing{.now = now,
                  .since = summary.since,
                  .is_open = summary.waiting != store::Waiting::nobody,
                  .is_my_turn = summary.waiting == store::Waiting::me};
    if (summary.may_end_at != 0) timing.may_end_at = summary.may_end_at;
    if (summary.deadline == 0) return timing;
    Timing::Clocks clocks{summary.deadline, summary.my_time, summary.their_time,
                          summary.away_until > now ? summary.away_until : 0};
    Time& running = timing.is_my_turn ? clocks.mine : clocks.theirs;
    running = std::clamp<Time>(summary.deadline - now, 0, running);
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

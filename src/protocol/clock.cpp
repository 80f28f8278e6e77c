#include "protocol/clock.h"

#include <algorithm>

namespace ldb::protocol {
namespace {

using rules::Side;

template <class Kind>
std::vector<const Packet*> notes_by(const Timeline& timeline, Side author) {
    std::vector<const Packet*> found;
    for (const Packet& note : timeline.notes) {
        if (note.as<Kind>() != nullptr && timeline.log.state().side_of(note->key) == author)
            found.push_back(&note);
    }
    return found;
}

Side writer_at(int seq) {
    return seq % 2 == 0 ? Side::first : Side::second;
}

Time time_of(const Timeline& timeline, const Packet& packet, Time stated) {
    return timeline.observed(packet).value_or(stated);
}

// A holiday ends early at the author's next one, or at their next decision.
Pauses holidays_of(const Timeline& timeline, Side side) {
    const Log& log = timeline.log;
    Pauses holidays;
    for (const Packet* note : notes_by<Away>(timeline, side)) {
        auto [from, until] = *note->as<Away>();
        int seq = (*note)->seq + (writer_at((*note)->seq) == side ? 0 : 1);
        while (seq < log.size() && (seq < 2 || is_automatic(log.at(seq)->content))) seq += 2;
        if (seq < log.size())
            until = std::min(until, time_of(timeline, log.at(seq), log.at(seq)->time));
        add_holiday(holidays, {from, until});
    }
    return holidays;
}

// All that stops the clock of the turn at that length.
Pauses pauses_at(const Timeline& timeline, int length, std::vector<Pause> waits) {
    for (const Pause& holiday : holidays_of(timeline, writer_at(length))) waits.push_back(holiday);
    return merged(std::move(waits));
}

Pauses pauses_at(const Timeline& timeline, int length) {
    return pauses_at(timeline, length, timeline.waits(length));
}

// At the start of the present turn.
Time time_in_hand(const Account& account, const Timeline& timeline, Side side) {
    Time left = timeline.log.state().terms.clock.reserve + account.balance[side] +
                timeline.directions.extra_time;
    for (const Packet* gift : notes_by<Extend>(timeline, other(side)))
        left += gift->as<Extend>()->seconds;
    return left;
}

Time believed_wait(const Log& log, const Packet& packet) {
    Time left = kMostWaitBelieved;
    for (int seq = packet->seq - 2; seq >= 0 && left > 0; seq -= 2) left -= log.at(seq)->waited;
    return std::clamp<Time>(left, 0, packet->waited);
}

void charge(Account& account, const Timeline& timeline, const Entry& entry, Time end) {
    const Side side = entry.effect.side;
    std::vector<Pause> waits = timeline.waits(entry.packet->seq);
    if (timeline.role != Timeline::Role::keeper && entry.packet->waited > 0)
        waits.push_back({account.since, account.since + believed_wait(timeline.log, entry.packet)});
    const Pauses pauses = pauses_at(timeline, entry.packet->seq, std::move(waits));
    const Time in_hand = time_in_hand(account, timeline, side);
    if (side == timeline.me) account.my_last_deadline = end_of_run(account.since, in_hand, pauses);
    // Were `dice` free, a player could hold back every link and take the whole reserve over each.
    const bool is_free = entry.packet->version < 3 && is_automatic(entry.packet->content);
    if (entry.packet->seq < 2 || is_free) return;
    const Time increment = timeline.log.state().terms.clock.increment;
    const Time used = time_between(account.since, end, pauses);
    // Only a play can gain, or time could be made by offering to resign. Any other decision is free
    // for as long as the increment, and leaves nobody with none.
    const Time left = entry.packet.as<Play>() != nullptr || used >= in_hand
                          ? std::max<Time>(in_hand - used, 0) + increment
                          : in_hand - used + std::min(used, increment);
    account.balance[side] += left - in_hand;
}

bool is_withdrawn(const Timeline& timeline, const Packet& claim, Side claimant) {
    return std::ranges::any_of(notes_by<Withdraw>(timeline, claimant), [&](const Packet* note) {
        return note->as<Withdraw>()->claim == claim.id();
    });
}

// When the period of the notice for the turn at `length` ends. `not_before` is for a notice that an
// extension or a holiday has overtaken.
std::optional<Time> end_of_notice(const Timeline& timeline, int length, Time not_before) {
    const Side late = writer_at(length);
    Time period = kFirstNoticePeriod;
    for (const Packet* note : notes_by<FinalNotice>(timeline, other(late))) {
        const auto [stated, lasts_increment] = *note->as<FinalNotice>();
        const auto at =
            late == timeline.me ? time_of(timeline, *note, stated) : timeline.observed(*note);
        // One from the future was made by a wrong clock.
        if (!at || *at > timeline.now + kSecondsInHour || (*note)->seq > length) continue;
        if ((*note)->seq == length && timeline.log.passes_through(*note) && stated >= not_before) {
            if (lasts_increment) period = notice_period(timeline.log.state().terms.clock, period);
            return end_of_run(*at, period, pauses_at(timeline, length));
        }
        period = kLaterNoticePeriod;
    }
    return std::nullopt;
}

// The other's account may run a little ahead of mine, so any notice of theirs holds, unless they
// have given me time since.
std::optional<Time> end_of_notice_to_me(const Timeline& timeline, int length) {
    Time given_at = 0;
    for (const Packet* gift : notes_by<Extend>(timeline, other(timeline.me))) {
        if ((*gift)->seq == length && (*gift)->time <= timeline.now + kSecondsInHour)
            given_at = (*gift)->time;
    }
    return end_of_notice(timeline, length, given_at);
}

// The one for the earliest turn. A claimant who has played on has given theirs up.
const Packet* standing_claim(const Timeline& timeline) {
    const Packet* earliest = nullptr;
    for (const Side claimant : rules::kSides) {
        for (const Packet* claim : notes_by<Claim>(timeline, claimant)) {
            const int length = (*claim)->seq;
            const bool stands =
                length >= 2 && writer_at(length) != claimant && timeline.log.size() < length + 2 &&
                timeline.log.passes_through(*claim) && !is_withdrawn(timeline, *claim, claimant);
            if (stands && (earliest == nullptr || length < (*earliest)->seq)) earliest = claim;
        }
    }
    return earliest;
}

Ruling rule_on(const Packet& claim, const Account& account, const Timeline& timeline,
               Time deadline) {
    Ruling ruling{ClaimState::decided, writer_at(claim->seq), claim.id(), claim->seq,
                  time_of(timeline, claim, claim.as<Claim>()->at) + kTimeToUndo};
    if (ruling.loser != timeline.me) return ruling;
    const bool have_moved = timeline.log.size() > ruling.length;
    const auto notice_end = end_of_notice_to_me(timeline, ruling.length);
    ruling.final_at = std::max(ruling.final_at, notice_end.value_or(0));
    const Time stopped_at = have_moved ? account.since : timeline.now;
    // I have lost only if my time, and a notice's period after it, passed with no move of mine.
    const bool was_due =
        notice_end &&
        (have_moved ? account.my_last_deadline : deadline) + kLaterNoticePeriod <= ruling.final_at;
    if (stopped_at < ruling.final_at) {
        ruling.state = have_moved ? ClaimState::contested : ClaimState::pending;
    } else if (!was_due) {
        ruling.state = ClaimState::contested;
    }
    return ruling;
}

}  // namespace

std::optional<Time> Directions::end_of_notice(Time period, int length, const Pauses& pauses) const {
    if (notice_ends == 0 || notice_length != length) return std::nullopt;
    return end_of_run(notice_ends - period, period, pauses);
}

Account brought_up_to_date(Account account, const Timeline& timeline) {
    const Log& log = timeline.log;
    if (!log.state().terms.clock && account.length != log.size()) {
        // My turn has waited since their move came, however late it was read.
        const Time came = log.state().writer() == timeline.me
                              ? time_of(timeline, log.last().packet, timeline.now)
                              : timeline.now;
        return {log.size(), std::min(std::max(came, account.since), timeline.now)};
    }
    for (int seq = account.length; seq < log.size(); ++seq) {
        const Packet& packet = log.at(seq);
        const Time start = std::min(account.since, timeline.now);
        const Time end = std::clamp(time_of(timeline, packet, packet->time), start, timeline.now);
        charge(account, timeline, log.entry(seq), end);
        account.since = end;
    }
    account.length = log.size();
    return account;
}

ClockReading read_clock(const Account& account, const Timeline& timeline) {
    const Side writer = timeline.log.state().writer();
    const int length = timeline.log.size();
    ClockReading reading;
    for (const Side side : rules::kSides) {
        const Pauses holidays = holidays_of(timeline, side);
        reading.left[side] = time_in_hand(account, timeline, side);
        if (!holidays.empty() && holidays.back().until > timeline.now)
            reading.away_until[side] = holidays.back().until;
    }
    const Pauses waits = merged(timeline.waits(length));
    const Pauses pauses = pauses_at(timeline, length, waits);
    Time& left = reading.left[writer];
    reading.began = end_of_run(account.since, 0, waits);
    reading.deadline = end_of_run(account.since, left, pauses);
    left = std::max<Time>(left - time_between(account.since, timeline.now, pauses), 0);
    if (const Terms& terms = timeline.log.state().terms; terms.event) {
        // A member cannot know what else the director allows, and must not be promised more.
        const Directions& directions = timeline.directions;
        reading.claim_from =
            timeline.role == Timeline::Role::member
                ? directions.end_of_notice(kFirstNoticePeriod, length,
                                           holidays_of(timeline, writer))
                : directions.end_of_notice(notice_period(terms.clock), length, pauses);
        return reading;
    }
    reading.claim_from = writer == timeline.me ? end_of_notice_to_me(timeline, length)
                                               : end_of_notice(timeline, length, reading.deadline);
    if (const Packet* claim = standing_claim(timeline))
        reading.ruling = rule_on(*claim, account, timeline, reading.deadline);
    return reading;
}

Time time_left_to_be_away(const Timeline& timeline, Side side) {
    return allowance_at(timeline.now, holidays_of(timeline, side));
}

}  // namespace ldb::protocol

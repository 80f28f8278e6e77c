#include "club/decisions.h"

#include <algorithm>
#include <limits>

#include "base/duration.h"

namespace ldb::club {
namespace {

using Kind = News::Kind;

// The value of `rounds_told` once the final standings have gone.
constexpr int kToldEnding = std::numeric_limits<int>::max();
// A ladder has no rounds, so its standings go out this long after they have changed.
constexpr std::int64_t kLadderStandingsWait = 7 * kSecondsInDay;

bool is_out(const Draft& draft, int number) {
    return draft.entrant(number).answer == EntrantAnswer::withdrawn;
}

std::vector<PairingLine> open_pairings(const Draft& draft) {
    std::vector<PairingLine> open;
    for (const auto& [key, line] : draft.state().pairings) {
        if (line.is_open()) open.push_back(line);
    }
    return open;
}

void forfeit_for_withdrawn(Draft& draft) {
    for (const PairingLine& line : open_pairings(draft)) {
        const bool is_first_out = is_out(draft, line.first);
        const bool is_second_out = is_out(draft, line.second);
        if (!is_first_out && !is_second_out) continue;
        const int heir = is_first_out && is_second_out ? 0
                         : is_first_out                ? line.second
                                                       : line.first;
        // What they had won or lost before they withdrew stands.
        const TableState table = draft.circumstances().table(line);
        const bool stands = table.winner != 0 && (heir != 0 || table.decision == Decision::played);
        stands ? decide(draft, line, table.winner, table.decision)
               : decide(draft, line, heir, Decision::forfeited);
    }
}

void begin_tables(Draft& draft) {
    const auto& is_available = draft.circumstances().is_available;
    for (PairingLine& line : open_pairings(draft)) {
        if (line.began != 0) continue;
        // Both are asked, since each who is not available is reminded.
        const bool is_first_there = is_available(draft.entrant(line.first));
        if (!is_available(draft.entrant(line.second)) || !is_first_there) continue;
        line.began = draft.now();
        draft.put(line, Kind::begun);
    }
}

void announce_standings(Draft& draft, const Event& facts) {
    EventLine event = draft.event();
    const int told = is_over(facts) ? kToldEnding : count_finished_rounds(facts);
    const bool is_due = event.standings_due != 0 && event.standings_due <= draft.now();
    const bool has_reopened = event.rounds_told == kToldEnding && told != kToldEnding;
    if (told <= event.rounds_told && !is_due && !has_reopened) return;
    if (told == kToldEnding && event.rounds_told != told) draft.tell({Kind::ended});
    event.rounds_told = told;
    event.standings_due = 0;
    draft.put(event);
    draft.tell({Kind::standings});
}

}  // namespace

void enter(Draft& draft, EntrantLine entrant) {
    const EventLine event = draft.event();
    entrant.answer = EntrantAnswer::accepted;
    const bool may_join = draft.format() == Format::ladder || entrant.may_join_late;
    if (event.field > 0 && entrant.seed == 0 && may_join && !is_over(draft.facts())) {
        entrant.seed = event.field;
        for (const auto& [number, other] : draft.state().entrants)
            entrant.seed = std::max(entrant.seed, other.seed);
        ++entrant.seed;
    }
    const bool is_in = !event.is_closed && (event.field == 0 || entrant.seed > 0);
    draft.put(entrant, is_in ? Kind::entered : Kind::too_late);
}

void withdraw(Draft& draft, int number) {
    EntrantLine entrant = draft.entrant(number);
    // Whoever leaves an event that is over keeps their place in it.
    if (entrant.answer == EntrantAnswer::withdrawn || is_over(draft.facts())) return;
    entrant.answer = entrant.answer == EntrantAnswer::accepted ? EntrantAnswer::withdrawn
                                                               : EntrantAnswer::declined;
    draft.put(entrant, Kind::withdrawn);
}

void start(Draft& draft, const std::vector<int>& players) {
    EventLine event = draft.event();
    for (const int number : players) {
        EntrantLine entrant = draft.entrant(number);
        entrant.seed = ++event.field;
        draft.put(entrant);
    }
    draft.put(event);
    draft.tell({Kind::standings});
}

PairingLine pair(Draft& draft, const Pairing& pairing) {
    const PairingKey key = draft.latest_replay({pairing.round, pairing.first, pairing.second});
    if (!draft.state().pairings.contains(key)) {
        // The director's ldb invites for any seat that it holds, and for its user before a guest.
        const EntrantLine first = draft.entrant(key.first);
        const EntrantLine second = draft.entrant(key.second);
        PairingLine line{key};
        line.second_invites =
            second.is_director() || (second.is_held_by_director() && !first.is_held_by_director());
        draft.put(line);
        return line;
    }

    PairingLine line = draft.pairing(key);
    if (!line.has_result()) {
        resume(draft, line);
        return draft.pairing(key);
    }
    line.struck_at = 0;
    ++line.corrections;
    draft.put(line, line.began == 0 ? std::nullopt : std::optional{Kind::corrected});
    return line;
}

void score_from_table(const Draft& draft, PairingLine& pairing) {
    const TableState table = draft.circumstances().table(pairing);
    const int length = draft.circumstances().match_length;
    pairing.first_score = counted_score(draft.event(), length, table.first_score);
    pairing.second_score = counted_score(draft.event(), length, table.second_score);
    const bool has_loser_moved =
        pairing.winner == pairing.first ? table.has_second_moved : table.has_first_moved;
    pairing.is_rated =
        pairing.winner != 0 && (pairing.decision == Decision::played || has_loser_moved);
}

bool is_walkover(const Draft& draft, const PairingLine& pairing) {
    return pairing.decision == Decision::forfeited &&
           is_out(draft, pairing.other_than(pairing.winner));
}

void decide(Draft& draft, PairingLine pairing, int winner, Decision decision) {
    const bool is_fresh = decision == Decision::played || decision == Decision::on_time;
    pairing.winner = winner;
    pairing.decision = decision;
    score_from_table(draft, pairing);
    pairing.decided_at =
        is_fresh || pairing.first_decided_at == 0 ? draft.now() : pairing.first_decided_at;
    pairing.is_by_withdrawal = is_walkover(draft, pairing);
    pairing.notice_ends = 0;
    draft.put(pairing, Kind::decided);
    schedule_standings(draft);
}

void resume(Draft& draft, PairingLine pairing) {
    const TableState table = draft.circumstances().table(pairing);
    if (pairing.has_result()) pairing.first_decided_at = pairing.decided_at;
    pairing.extra_time += table.time_to_resume;
    pairing.pardoned_until = table.left_at;
    pairing.first_score = pairing.second_score = pairing.winner = pairing.replaced_winner = 0;
    pairing.decision = pairing.replaced_decision = Decision::played;
    pairing.decided_at = pairing.struck_at = pairing.notice_ends = 0;
    pairing.is_rated = pairing.is_by_withdrawal = false;
    ++pairing.corrections;
    draft.put(pairing, pairing.began == 0 ? std::nullopt : std::optional{Kind::resumed});
}

void schedule_standings(Draft& draft) {
    EventLine event = draft.event();
    if (draft.format() != Format::ladder || event.standings_due != 0 || event.is_closed) return;
    event.standings_due = draft.now() + kLadderStandingsWait;
    draft.put(event);
}

void settle(Draft& draft) {
    const auto is_available = [&](int number) {
        return draft.circumstances().is_available(draft.entrant(number));
    };
    // One forfeit can make a pairing due, which is forfeited in its turn.
    while (true) {
        forfeit_for_withdrawn(draft);
        const Event facts = draft.facts();
        // A game file that was restored may not have the whole draw back yet.
        if (std::ssize(facts.entrants) < facts.field) return;
        const std::vector<Pairing> due = due_pairings(facts, is_available);
        if (due.empty()) {
            begin_tables(draft);
            return announce_standings(draft, facts);
        }
        for (const Pairing& pairing : due) pair(draft, pairing);
    }
}

}  // namespace ldb::club

#include "club/corrections.h"

#include <set>

#include "club/decisions.h"
#include "club/schedule.h"

namespace ldb::club {
namespace {

void put_correction(Draft& draft, const PairingLine& old, PairingLine pairing) {
    // The places of an event that is over have been announced. In a cup no score changes them.
    if (is_over(draft.facts()) &&
        (draft.format() != Format::knockout || pairing.winner != old.winner))
        draft.tell({News::Kind::standings});
    if (old.replaced_winner == 0 && old.decision != Decision::recorded) {
        pairing.replaced_winner = old.winner;
        pairing.replaced_decision = old.decision;
    }
    pairing.is_by_withdrawal = is_walkover(draft, pairing);
    ++pairing.corrections;
    draft.put(pairing, News::Kind::corrected);
    schedule_standings(draft);
}

}  // namespace

void award(Draft& draft, const PairingLine& old, int winner) {
    if (!old.has_result()) return decide(draft, old, winner, Decision::awarded);
    PairingLine pairing = old;
    pairing.winner = winner;
    if (old.replaced_winner == winner) {
        pairing.decision = old.replaced_decision;
        // A recorded match had brought a score and a rating of its own.
        if (old.decision == Decision::recorded) score_from_table(draft, pairing);
    } else if (old.decision == Decision::recorded) {
        // The director had named the wrong one of the two.
        std::swap(pairing.first_score, pairing.second_score);
    } else {
        const TableState table = draft.circumstances().table(old);
        pairing.decision = table.winner == winner ? table.decision : Decision::awarded;
    }
    put_correction(draft, old, pairing);
}

void record(Draft& draft, const PairingLine& old, int winner, int winners_score, int losers_score) {
    PairingLine pairing = old;
    const bool is_in_play = pairing.is_open() && pairing.began != 0;
    const int points =
        counted_score(draft.event(), draft.circumstances().match_length, winners_score);
    if (!pairing.has_result())
        pairing.decided_at = pairing.first_decided_at == 0 ? draft.now() : pairing.first_decided_at;
    pairing.first_score = winner == pairing.first ? points : losers_score;
    pairing.second_score = winner == pairing.first ? losers_score : points;
    pairing.winner = winner;
    pairing.decision = Decision::recorded;
    pairing.is_rated = true;
    pairing.notice_ends = 0;
    if (!is_in_play) return put_correction(draft, old, pairing);
    draft.put(pairing, News::Kind::decided);
    schedule_standings(draft);
}

bool take_result_away(Draft& draft, PairingLine pairing) {
    schedule_standings(draft);
    const bool was_cut_short = pairing.has_result() && (pairing.decision == Decision::on_time ||
                                                        pairing.decision == Decision::forfeited);
    if (was_cut_short && !draft.circumstances().table(pairing).is_lost) {
        resume(draft, pairing);
        return true;
    }
    strike(draft, pairing);
    PairingLine anew{{pairing.round, pairing.first, pairing.second, pairing.replay + 1}};
    anew.second_invites = pairing.second_invites;
    anew.first_decided_at = pairing.decided_at;
    draft.put(anew);
    return false;
}

void reinstate(Draft& draft, int number) {
    EntrantLine entrant = draft.entrant(number);
    entrant.answer = EntrantAnswer::accepted;
    ++entrant.returns;
    if (entrant.seed == 0) {
        entrant.may_join_late = draft.format() != Format::knockout;
        return enter(draft, entrant);
    }
    draft.put(entrant, News::Kind::reinstated);
    std::vector<PairingLine> forfeits;
    for (const auto& [key, line] : draft.state().pairings) {
        if (key.has(number) && line.is_by_withdrawal && line.winner != number &&
            line.struck_at == 0)
            forfeits.push_back(line);
    }
    for (const PairingLine& forfeit : forfeits) {
        take_result_away(draft, forfeit);
        // A league's walkovers are paired again as the players become free.
        if (forfeit.began == 0 && draft.format() == Format::round_robin)
            strike(draft, draft.pairing(forfeit.key()));
    }
}

std::vector<PairingLine> unfounded_pairings(const Draft& draft) {
    if (draft.format() != Format::knockout) return {};
    const Event facts = draft.facts();
    const Roster roster{facts};
    std::set<std::tuple<int, int, int>> founded;
    for (const Round& round : schedule_of(facts.format, roster)) {
        for (const Fixture& fixture : round) {
            if (fixture.meeting == nullptr) continue;
            const Pairing& pairing = facts.pairings[fixture.meeting->index];
            founded.emplace(pairing.round, pairing.first, pairing.second);
        }
    }
    std::vector<PairingLine> unfounded;
    for (const auto& [key, line] : draft.state().pairings) {
        if (line.struck_at == 0 && !founded.contains({key.round, key.first, key.second}))
            unfounded.push_back(line);
    }
    return unfounded;
}

void strike(Draft& draft, PairingLine pairing) {
    const bool is_known = pairing.began != 0 || pairing.decision == Decision::recorded;
    pairing.struck_at = draft.now();
    pairing.notice_ends = 0;
    ++pairing.corrections;
    draft.put(pairing, is_known ? std::optional{News::Kind::struck} : std::nullopt);
}

}  // namespace ldb::club

#include "club/log.h"

#include <algorithm>

namespace ldb::club {
namespace {

template <class Key, class Line>
bool take_line(std::map<Key, Line>& lines, const Key& key, const Line& line) {
    const auto [place, is_new] = lines.try_emplace(key, line);
    if (is_new) return true;
    if (!supersedes(line, place->second)) return false;
    place->second = line;
    return true;
}

bool is_sound(const PairingLine& line) {
    return line.first != line.second && (line.winner == 0 || line.has(line.winner));
}

}  // namespace

bool supersedes(const MemberLine& line, const MemberLine& old) {
    return std::pair{line.is_forgotten, line.revision} > std::pair{old.is_forgotten, old.revision};
}

bool supersedes(const EventLine& line, const EventLine& old) {
    return std::pair{line.field > 0, line.revision} > std::pair{old.field > 0, old.revision};
}

bool supersedes(const EntrantLine& line, const EntrantLine& old) {
    return std::pair{line.seed > 0, line.revision} > std::pair{old.seed > 0, old.revision};
}

bool supersedes(const PairingLine& line, const PairingLine& old) {
    const auto rank = [](const PairingLine& one) {
        return std::tuple{one.corrections, one.has_result(), one.revision};
    };
    return rank(line) > rank(old);
}

Chapter apply(EventState& state, const Chapter& chapter) {
    if (supersedes(chapter.event, state.event)) state.event = chapter.event;
    Chapter taken{.event = state.event};
    for (const EntrantLine& line : chapter.entrants) {
        if (take_line(state.entrants, line.number, line)) taken.entrants.push_back(line);
    }
    for (const PairingLine& line : chapter.pairings) {
        if (is_sound(line) && take_line(state.pairings, line.key(), line))
            taken.pairings.push_back(line);
    }
    return taken;
}

int counted_score(const EventLine& event, int length, int score) {
    return length > 0 && event.has_fair_places ? std::min(score, length) : score;
}

Event facts_of(const EventState& state, Format format, int length) {
    const EventLine& event = state.event;
    Event facts{.format = format,
                .field = event.field,
                .is_closed = event.is_closed,
                .placing = event.has_fair_places ? Placing::fair : Placing::by_all_results,
                .at_once = event.at_once};
    for (const auto& [number, line] : state.entrants) {
        if (event.field > 0 ? line.seed == 0 : line.answer != EntrantAnswer::accepted) continue;
        const int seed = event.field > 0 ? line.seed : static_cast<int>(facts.entrants.size()) + 1;
        facts.entrants.push_back({number, "", seed, line.answer == EntrantAnswer::withdrawn});
    }
    std::ranges::sort(facts.entrants, {}, &Entrant::seed);
    for (const auto& [key, line] : state.pairings) {
        if (line.struck_at != 0) continue;
        Pairing& pairing = facts.pairings.emplace_back(Pairing{
            key.round, key.first, key.second, counted_score(event, length, line.first_score),
            counted_score(event, length, line.second_score)});
        if (line.has_result())
            pairing.outcome = {line.winner, line.decision, line.decided_at, line.is_rated};
    }
    return facts;
}

}  // namespace ldb::club

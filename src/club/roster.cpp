#include "club/roster.h"

#include <algorithm>
#include <tuple>

namespace ldb::club {
namespace {

constexpr int kHighestScore = 99'999;

}  // namespace

Roster::Roster(const Event& event) {
    std::vector<const Entrant*> seeded;
    seeded.reserve(event.entrants.size());
    for (const Entrant& entrant : event.entrants) seeded.push_back(&entrant);
    std::ranges::stable_sort(seeded, {}, &Entrant::seed);
    for (const Entrant* entrant : seeded) {
        if (players_.emplace(entrant->number, size()).second) entrants_.push_back(entrant);
    }
    if (event.field > 0) {
        playing_ = std::min(size(), static_cast<std::size_t>(most_entrants(event.format)));
        field_ = std::min(playing_, static_cast<std::size_t>(event.field));
    }

    for (std::size_t index = 0; index < event.pairings.size(); ++index) {
        const Pairing& pairing = event.pairings[index];
        const auto first = find(pairing.first);
        const auto second = find(pairing.second);
        if (!first || !second || *first == *second) continue;
        Meeting meeting{.index = index,
                        .round = pairing.round,
                        .first = *first,
                        .second = *second,
                        .first_score = std::clamp(pairing.first_score, 0, kHighestScore),
                        .second_score = std::clamp(pairing.second_score, 0, kHighestScore),
                        .has_score = pairing.has_score};
        if (pairing.outcome) {
            if (pairing.outcome->winner == pairing.first) meeting.winner = first;
            if (pairing.outcome->winner == pairing.second) meeting.winner = second;
            meeting.time = pairing.outcome->time;
            meeting.is_void = pairing.outcome->winner == 0;
            // Otherwise a move at each of their open tables would count for half a season.
            const bool was_left = pairing.outcome->decision == Decision::forfeited;
            meeting.was_played = is_played_out(pairing.outcome->decision) ||
                                 (pairing.outcome->was_begun && !was_left);
        }
        meetings_.push_back(meeting);
    }
    std::ranges::sort(meetings_, [](const Meeting& a, const Meeting& b) {
        return std::tie(a.round, a.first, a.second, a.index) <
               std::tie(b.round, b.first, b.second, b.index);
    });
}

std::optional<Player> Roster::find(int number) const {
    const auto found = players_.find(number);
    if (found == players_.end()) return std::nullopt;
    return found->second;
}

}  // namespace ldb::club

#include "app/club/progress.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "app/club/to_entrants.h"
#include "app/club/views.h"
#include "club/pairing.h"
#include "club/standings.h"

namespace ldb::app {
namespace {

// The value of `rounds_told` once the final standings have gone.
constexpr int kToldEnding = std::numeric_limits<int>::max();

void tell_standings(Client& client, StoredEvent& event, const club::Event& facts) {
    const int told = is_over(facts) ? kToldEnding : count_finished_rounds(facts);
    if (told <= event.row.rounds_told) return;
    event.row.rounds_told = told;
    event.row.due = 0;
    store::put_event(client.database, event.row);
    post_to_all(client, event, EventOccasion::standings);
    if (told == kToldEnding)
        tell_of_event(client, event, notice::EventNews::over,
                      entrant_of(client, event, winner_of(facts).value_or(0)).name);
}

}  // namespace

void advance_event(Client& client, StoredEvent& event) {
    const club::Event facts = facts_of(client, event);
    if (!has_whole_draw(facts)) return;
    for (const club::Pairing& due : due_pairings(facts)) add_pairing(client, event, due);
    tell_standings(client, event, facts);
}

void add_pairing(Client& client, StoredEvent& event, const club::Pairing& made) {
    // The director's ldb invites for any seat that it holds, and for the user's before a guest's.
    const bool second_invites = made.second == event.row.my_number ||
                                (!is_held_here(event, entrant_of(client, event, made.first)) &&
                                 is_held_here(event, entrant_of(client, event, made.second)));
    PairingRow pairing{
        .id = pairing_id(event.terms.event.id(), made.round, made.first, made.second).hex(),
        .event = event.row.id,
        .round = made.round,
        .first = made.first,
        .second = made.second,
        .second_invites = second_invites,
        .began = client.now(),
        .due = store::kAtOnce};
    if (!store::find_pairing(client.database, pairing.id)) revise(client, event, pairing);
}

void rerate(Client& client, StoredEvent& event) {
    auto ratings = ratings_by_person(client);
    for (EntrantRow& entrant : store::entrants_of(client.database, event.row.id)) {
        const auto rating = static_cast<int>(
            std::max(0L, std::lround(ratings[entrant.person].value * kHundredths)));
        if (std::exchange(entrant.rating, rating) != rating) revise(client, event, entrant);
    }
}

}  // namespace ldb::app

#include "app/club/challenges.h"

#include <algorithm>

#include "app/club/progress.h"
#include "base/duration.h"
#include "base/format.h"
#include "club/pairing.h"

namespace ldb::app {

Status make_challenge(Client& client, StoredEvent& event, int challenger, const std::string& who) {
    constexpr protocol::Time kWaitAfterForfeit = 7 * kDay;
    if (event.format() != club::Format::ladder) return Error{"only a ladder has challenges"};
    if (!event.has_started()) return Error{"the ladder has not started"};
    std::vector<EntrantRow> entrants = store::entrants_of(client.database, event.row.id);
    const club::Event facts =
        facts_of(event, entrants, store::pairings_of(client.database, event.row.id));
    std::erase_if(entrants, [](const EntrantRow& row) { return row.seed == 0; });
    // By name alone, or a member could try out whose an address is.
    for (EntrantRow& row : entrants) {
        if (challenger != event.row.my_number) row = {.number = row.number, .name = row.name};
    }
    auto challenged = find_entrant(client, entrants, who);
    if (!challenged && who.ends_with('.'))
        challenged = find_entrant(client, entrants, who.substr(0, who.size() - 1));
    if (!challenged) return challenged.error();
    const auto pairing = club::challenge(facts, challenger, challenged->number);
    if (!pairing) return pairing.error();
    // Or one member could flood another with tables, by leaving each at once.
    const auto was_just_left = [&](const club::Pairing& earlier) {
        return earlier.first == challenger && earlier.second == challenged->number &&
               earlier.outcome && earlier.outcome->winner != challenger &&
               earlier.outcome->decision != club::Decision::played &&
               earlier.outcome->time + kWaitAfterForfeit > client.now();
    };
    if (std::ranges::any_of(facts.pairings, was_just_left))
        return Error{
            fmt::format("you did not finish your last table with {}, and must wait {} after that",
                        challenged->name, describe_duration(kWaitAfterForfeit))};
    add_pairing(client, event, *pairing);
    return {};
}

}  // namespace ldb::app

#include "app/club/fold.h"

#include <algorithm>
#include <map>

#include "app/memory/facts.h"

namespace ldb::app {

Folded fold(Client& client, StoredEvent& event, const club::Chapter& chapter) {
    club::EventState state{.event = event.row};
    std::map<int, EntrantRow> entrants;
    std::map<club::PairingKey, PairingRow> pairings;
    for (const club::EntrantLine& line : chapter.entrants) {
        const EntrantRow& row = entrants[line.number] = entrant_of(client, event, line.number);
        if (row.stamp != 0) state.entrants[line.number] = row;
    }
    for (const club::PairingLine& line : chapter.pairings) {
        const PairingRow& row = pairings[line.key()] = pairing_of(client, event, line.key());
        if (row.stamp != 0) state.pairings[line.key()] = row;
    }

    const club::Chapter taken = club::apply(state, chapter);

    Folded folded{.has_event_changed = taken.event != static_cast<club::EventLine&>(event.row)};
    if (folded.has_event_changed) {
        static_cast<club::EventLine&>(event.row) = taken.event;
        store::put_event(client.database, event.row);
    }
    if (taken.entrants.empty() && taken.pairings.empty()) return folded;
    const store::Stamp stamp = next_stamp(client, event.row.id);
    for (const club::EntrantLine& line : taken.entrants) {
        const EntrantRow& before = entrants.at(line.number);
        EntrantRow after = before;
        static_cast<club::EntrantLine&>(after) = line;
        after.stamp = stamp;
        store::put_entrant(client.database, after);
        folded.entrants.push_back({before, std::move(after)});
    }
    for (const club::PairingLine& line : taken.pairings) {
        const PairingRow& before = pairings.at(line.key());
        PairingRow after = before;
        static_cast<club::PairingLine&>(after) = line;
        after.stamp = stamp;
        if (event.is_mine() && line.table != before.table) after.watch.table.clear();
        store::put_pairing(client.database, after);
        folded.pairings.push_back({before, std::move(after)});
    }
    return folded;
}

store::Stamp next_stamp(Client& client, const std::string& event) {
    const store::Stamp stamp = std::max(store::fact(client.database, facts::stamp(event)) + 1,
                                        client.now() * club::kRevisionsInSecond);
    store::set_fact(client.database, facts::stamp(event), stamp);
    return stamp;
}

}  // namespace ldb::app

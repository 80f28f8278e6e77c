#include "app/club/holidays.h"

#include <algorithm>
#include <tuple>

#include "app/memory/facts.h"

namespace ldb::app {

void note_holiday(Client& client, const StoredEvent& event, int number, protocol::Time until) {
    protocol::Pauses holidays = store::fact(client.database, facts::holidays(event.row.id, number));
    add_holiday(holidays, {client.now(), until});
    store::set_fact(client.database, facts::holidays(event.row.id, number), holidays);
    for (const PairingRow& pairing : store::pairings_of(client.database, event.row.id)) {
        if (pairing.is_open() && pairing.asked_at == 0)
            store::wake_pairing(client.database, pairing.id);
    }
}

protocol::Time end_of_holiday(Client& client, const StoredEvent& event, int number) {
    const protocol::Pauses holidays =
        store::fact(client.database, facts::holidays(event.row.id, number));
    return holidays.empty() ? 0 : holidays.back().until;
}

}  // namespace ldb::app

#include "app/club/holidays.h"

#include <algorithm>
#include <tuple>

#include "base/format.h"
#include "store/facts.h"
#include "store/fields.h"

namespace ldb::app {
namespace {

std::string holidays_fact(const StoredEvent& event, int number) {
    return fmt::format("holidays {} {}", event.row.id, number);
}

protocol::Pauses holidays_of(Client& client, const StoredEvent& event, int number) {
    protocol::Pauses holidays;
    store::read_bytes(store::fact(client.database, holidays_fact(event, number)), holidays);
    return holidays;
}

}  // namespace

void note_holiday(Client& client, const StoredEvent& event, int number, protocol::Time until) {
    protocol::Pauses holidays = holidays_of(client, event, number);
    add_holiday(holidays, {client.now(), until});
    store::set_fact(client.database, holidays_fact(event, number), store::bytes_of(holidays));
    for (const PairingRow& pairing : store::pairings_of(client.database, event.row.id)) {
        if (pairing.is_open() && pairing.asked_at == 0)
            store::wake_pairing(client.database, pairing.id);
    }
}

protocol::Time end_of_holiday(Client& client, const StoredEvent& event, int number) {
    const protocol::Pauses holidays = holidays_of(client, event, number);
    return holidays.empty() ? 0 : holidays.back().until;
}

}  // namespace ldb::app

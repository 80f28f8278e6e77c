#include "app/club/holidays.h"

#include <algorithm>

#include "app/memory/marks.h"
#include "store/folder.h"

namespace ldb::app {

void note_holiday(Client& client, const StoredEvent& event, int number, protocol::Time until,
                  const std::string& id) {
    // After any other of the same second, which it ends.
    protocol::Time from = client.now();
    for (const protocol::Pause& earlier :
         store::marked_starting(client.database, marks::holiday(event.row.id, number))) {
        if (earlier.from >= from && earlier.from < from + kHour) from = earlier.from + 1;
    }
    const std::string carrier = carrier_for(client, event, number);
    store::set_mark(client.database, carrier, marks::holiday(event.row.id, number, id),
                    {from, until});
    if (client.folder) store::want_copy(client.database, carrier);
    store::put_on_agenda(client.database, Subject::event, event.row.id);
}

protocol::Time end_of_holiday(Client& client, const StoredEvent& event, int number) {
    auto wished = store::marked_starting(client.database, marks::holiday(event.row.id, number));
    std::ranges::sort(wished, {}, &protocol::Pause::from);
    protocol::Pauses holidays;
    for (const protocol::Pause& wish : wished) add_holiday(holidays, wish);
    return holidays.empty() ? 0 : holidays.back().until;
}

}  // namespace ldb::app

#include "app/club/holidays.h"

#include <algorithm>
#include <tuple>

#include "base/format.h"
#include "store/facts.h"
#include "store/fields.h"

namespace ldb::app {
namespace {

constexpr protocol::Time kYearOfHolidays = 365 * kDay;

struct Holidays {
    protocol::Time until = 0;
    // Since the first of the present year's.
    protocol::Time year_began = 0;
    protocol::Time taken = 0;
    auto fields() { return std::tie(until, year_began, taken); }
};

std::string holidays_fact(const Event& event, int number) {
    return fmt::format("holidays {} {}", event.row.id, number);
}

Holidays holidays_of(Client& client, const Event& event, int number) {
    Holidays holidays;
    store::read_bytes(store::fact(client.database, holidays_fact(event, number)), holidays);
    return holidays;
}

}  // namespace

void note_holiday(Client& client, const Event& event, int number, protocol::Time until) {
    const protocol::Time now = client.now();
    Holidays holidays = holidays_of(client, event, number);
    holidays.taken -= std::max<protocol::Time>(holidays.until - now, 0);
    if (now >= holidays.year_began + kYearOfHolidays) holidays = {.year_began = now};
    const protocol::Time granted = std::max<protocol::Time>(
        std::min(until - now, protocol::kMostTimeAway - holidays.taken), 0);
    holidays.until = now + granted;
    holidays.taken += granted;
    store::set_fact(client.database, holidays_fact(event, number), store::bytes_of(holidays));
    for (const PairingRow& pairing : store::pairings_of(client.database, event.row.id)) {
        if (pairing.winner == 0 && pairing.asked_at == 0)
            store::wake_pairing(client.database, pairing.id);
    }
}

protocol::Time end_of_holiday(Client& client, const Event& event, int number) {
    return holidays_of(client, event, number).until;
}

}  // namespace ldb::app

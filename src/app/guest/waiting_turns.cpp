#include "app/guest/waiting_turns.h"

#include <set>

#include "app/outbox/to_guest.h"
#include "app/table/guests.h"
#include "app/table/rate_limits.h"
#include "app/table/turn.h"
#include "base/text.h"

namespace ldb::app {
namespace {

std::set<std::string> tables_with_address(store::Database& database, const std::string& address) {
    std::set<std::int64_t> people;
    std::set<std::string> tables;
    for (const store::Person& person : store::all_people(database)) {
        if (person.address.empty() || !equals_any_case(person.address, address)) continue;
        people.insert(person.id);
        for (const store::Summary& summary : store::summaries_with(database, person.id))
            tables.insert(summary.id);
    }
    if (people.empty()) return {};
    // Where both are guests, a summary names only one.
    for (const std::string& id : store::tables_with_seats(database)) {
        for (const store::SeatRow& seat : store::seats_of(database, id)) {
            if (people.contains(seat.person)) tables.insert(id);
        }
    }
    return tables;
}

}  // namespace

std::vector<SeatAtTable> seats_mailed_at(Client& client, const std::string& address) {
    std::vector<SeatAtTable> seats;
    for (const std::string& id : tables_with_address(client.database, address)) {
        const Table table = load_table(client, id);
        for (const rules::Side side : rules::kSides) {
            if (table.seats[side].plays_by_reply() && !has_guest_stopped(client, table, side) &&
                equals_any_case(guest_at(client, table, side).address, address))
                seats.push_back({table, side});
        }
    }
    return seats;
}

bool may_answer_guest(Client& client, const Table& table) {
    const Allowance in_turn{client, kAnswersInTurn, table.row.id};
    return !in_turn.is_spent() && Allowance{client, kAnswersToGuest, table.row.id}.take() &&
           in_turn.take();
}

bool send_waiting_turns(Client& client, const std::vector<SeatAtTable>& seats,
                        const std::string& prompt) {
    bool does_any_wait = false;
    for (const auto& [table, side] : seats) {
        // Nothing follows an invitation until it is accepted.
        if (table.is_entry() || table.log.size() == 1 || !turn_at(client, table, side).is_mine)
            continue;
        does_any_wait = true;
        if (may_answer_guest(client, table))
            post_to_guest(client, table, side, Occasion::turn, prompt);
    }
    return does_any_wait;
}

}  // namespace ldb::app

#include "app/play/announcements.h"

#include <algorithm>

#include "app/outbox/to_guest.h"
#include "app/outbox/to_opponent.h"
#include "app/table/ending.h"
#include "app/table/signing.h"

namespace ldb::app {
namespace {

// The table through which to write to each person: an open one if there is one. One in play is
// better than an invitation, which they may not have or be able to read.
std::vector<Table> one_table_each(Client& client, store::Waiting last_wanted) {
    std::vector<Table> tables;
    std::set<std::int64_t> reached{0};
    for (const store::Summary& summary : store::all_summaries(client.database)) {
        if (summary.waiting > last_wanted || seat_of(summary.opponent).is_engine() ||
            reached.contains(summary.person)) {
            continue;
        }
        Table table = load_table(client, summary.id);
        const Closure closure = closure_of(client, table);
        const bool never_began = table.log.size() == 1 && (closure != Closure::open ||
                                                           !table.their_seat().exchanges_packets());
        if (never_began || closure == Closure::key_lost) continue;
        const auto invited = std::ranges::find(tables, summary.person,
                                               [](const Table& one) { return one.row.person; });
        if (table.log.size() > 1) reached.insert(summary.person);
        if (invited == tables.end()) {
            tables.push_back(std::move(table));
        } else if (table.log.size() > 1 && closure == Closure::open) {
            *invited = std::move(table);
        }
    }
    return tables;
}

void use_address_at_open_tables(Client& client, const Address& address) {
    for (const store::Summary& summary : store::all_summaries(client.database)) {
        if (summary.waiting == store::Waiting::nobody) break;
        store::TableRow row = store::find_table(client.database, summary.id).value();
        row.my_address = address.text();
        store::put_table(client.database, row);
    }
}

}  // namespace

Result<int> announce_address(Client& client) {
    const Address& address = client.settings.my_address;
    store::Transaction transaction{client.database};
    use_address_at_open_tables(client, address);
    int told = 0;
    for (Table& table : one_table_each(client, store::Waiting::nobody)) {
        store::Person& person = *table.person;
        person.my_address = table.row.my_address = address.text();
        if (table.their_seat().exchanges_packets()) {
            person.my_move = {
                add_note(client, table, table.me(), protocol::NewAddress{address}).bytes()};
            post_to_opponent(
                client, table,
                {purpose::NewAddress{table.name_of(table.me()), address.text()}, {}, Cause::user});
            ++told;
        } else if (closure_of(client, table) == Closure::open &&
                   write_to_guest(client, table, Occasion::new_address, address.text())) {
            ++told;
        }
        store::put_person(client.database, person);
    }
    transaction.commit();
    return told;
}

Result<int> broadcast(Client& client, std::string_view text) {
    const auto words = clean_text(text, protocol::kLongestChat);
    if (!words) return words.error();
    if (words->empty()) return Error{"there is nothing to broadcast"};
    store::Transaction transaction{client.database};
    int told = 0;
    for (Table& table : one_table_each(client, store::Waiting::opponent)) {
        const protocol::Packet note = add_note(client, table, table.me(), protocol::Chat{*words});
        if (post_to_opponent(
                client, table,
                {purpose::Broadcast{table.name_of(table.me())}, {note}, Cause::user}) ||
            write_to_guest(client, table, Occasion::message, *words)) {
            ++told;
        }
    }
    transaction.commit();
    return told;
}

}  // namespace ldb::app

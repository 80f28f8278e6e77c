#include "app/table/guests.h"

#include "app/memory/marks.h"
#include "base/text.h"

namespace ldb::app {

Guest guest_at(const Client& client, const Table& table, rules::Side side) {
    const auto person = side == table.them()
                            ? table.person
                            : store::find_person(client.database, table.guests[side].person);
    if (!person) return {0, table.name_of(side), client.settings.phone.text(), mention(table)};
    return {person->id, table.name_of(side), person->address, {table.row.id, person->alias}};
}

bool is_known_sender(const Client& client, const Guest& guest, const std::string& sender) {
    return sender.empty() || equals_any_case(sender, guest.address) ||
           (guest.is_user() && equals_any_case(sender, client.settings.my_address.text())) ||
           store::has_mark(client.database, marks::known_sender(guest.address, sender));
}

void add_known_sender(Client& client, const Guest& guest, const std::string& sender) {
    store::set_mark(client.database, guest.table.id, marks::known_sender(guest.address, sender));
}

}  // namespace ldb::app

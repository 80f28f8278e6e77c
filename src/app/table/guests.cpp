#include "app/table/guests.h"

#include "base/format.h"
#include "base/text.h"
#include "store/facts.h"
#include "store/folder.h"

namespace ldb::app {
namespace {

// By address, which is the same on all the user's computers, and lapses with a correction.
std::string sender_mark(const Guest& guest, const std::string& sender) {
    return lower(fmt::format("sender {} {}", guest.address, sender));
}

}  // namespace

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
           !store::marked(client.database, sender_mark(guest, sender)).empty();
}

void add_known_sender(Client& client, const Guest& guest, const std::string& sender) {
    store::set_shared_mark(client.database, guest.table.id, sender_mark(guest, sender));
}

}  // namespace ldb::app

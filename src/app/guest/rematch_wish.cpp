#include "app/guest/rematch_wish.h"

#include <algorithm>

#include "app/memory/marks.h"
#include "app/outbox/to_guest.h"
#include "app/play/rematch.h"

namespace ldb::app {
namespace {

bool has_open_table_with(Client& client, const store::Person& person) {
    return std::ranges::any_of(
        store::summaries_with(client.database, person.id),
        [](const store::Summary& table) { return table.waiting != store::Waiting::nobody; });
}

bool is_rematch_covered(Client& client, const Table& table) {
    // The guest may be asking for a table that the user has started in the meantime.
    if (!table.person || has_open_table_with(client, *table.person)) return false;
    if (client.settings.accept != Trust::known) return client.settings.accept == Trust::all;
    // A clock would run unknown to the user, and a director's pairing is no wish to meet again.
    return !table.terms().clock && table.terms().notify.empty();
}

}  // namespace

bool may_ask_for_rematch(const Client& client, const Table& table, rules::Side side) {
    return table.is_users() && !table.terms().event && side == table.them() &&
           may_play_again(client, table) &&
           !store::has_mark(client.database, marks::rematch_wished(table.row.id));
}

void ask_for_rematch(Client& client, const Table& table, rules::Side side) {
    store::set_mark(client.database, table.row.id, marks::rematch_wished(table.row.id));
    const bool is_granted =
        is_rematch_covered(client, table) && play_again(client, table.row.id, "");
    client.tell(notice::GuestWantsRematch{mention(table), is_granted});
    if (!is_granted) post_to_guest(client, table, side, Occasion::rematch_passed_on, "");
}

}  // namespace ldb::app

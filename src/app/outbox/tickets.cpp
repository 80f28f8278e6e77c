#include "app/outbox/tickets.h"

#include <cstdlib>

#include "app/memory/marks.h"
#include "store/folder.h"

namespace ldb::app {
namespace {

store::Lease lease_of(const Client& client, const store::Letter& letter) {
    return store::fact(client.database, store::lease_on(letter));
}

// A ticket that takes another's place is a number of its own, and then this.
std::string in_place_of(const store::Lease& lease) {
    return ' ' + lease.ticket.substr(0, lease.ticket.find(' '));
}

Clearance clearance_of_shared(const Client& client, const store::Letter& letter) {
    const store::Lease lease = lease_of(client, letter);
    const bool is_copied = letter.sharing == store::Sharing::copied;
    if (lease.ticket.empty()) {
        // The folder has lost it before it was read back.
        return is_copied && std::abs(client.now() - letter.created) >= kLengthOfLease
                   ? Clearance::needs_new_ticket
                   : Clearance::awaits_folder;
    }
    const protocol::Time age = std::abs(client.now() - lease.time);
    // Its holder stops well before another may begin, since their clocks may differ.
    if (lease.ticket == letter.ticket) {
        return age < kLengthOfLease / 2 ||
                       !store::has_mark(client.database, marks::other_computer())
                   ? Clearance::mine
                   : Clearance::needs_new_ticket;
    }
    if (letter.ticket.ends_with(in_place_of(lease))) return Clearance::awaits_folder;
    return age < kLengthOfLease ? Clearance::elsewhere : Clearance::needs_new_ticket;
}

}  // namespace

std::string letter_key(const std::string& description) {
    return protocol::Hash{"claim"}.add_bytes(description).as<protocol::Id>().hex();
}

bool is_written(const Client& client, const std::string& key) {
    return client.folder && (store::has_mark(client.database, store::letter_done(key)) ||
                             store::find_shared_letter(client.database, key));
}

Clearance clearance_of(const Client& client, const store::Letter& letter) {
    if (letter.sharing != store::Sharing::none) return clearance_of_shared(client, letter);
    if (letter.key.empty()) return Clearance::mine;
    const auto first = store::marked(client.database, marks::first_ticket(letter.key));
    if (!first) return client.settings.folder.empty() ? Clearance::mine : Clearance::awaits_folder;
    return first == letter.ticket ? Clearance::mine : Clearance::elsewhere;
}

void renew_ticket(Client& client, const store::Letter& letter) {
    const store::Lease lease = lease_of(client, letter);
    store::set_ticket(client.database, letter.id,
                      client.new_nonce().hex() + (lease.ticket.empty() ? "" : in_place_of(lease)),
                      store::Sharing::to_be_copied);
    store::want_copy(client.database, letter.table);
}

store::Lease lease_to_copy(const Client& client, const store::Letter& letter) {
    // A letter is copied afresh as it stands, whoever holds it.
    store::Lease lease = lease_of(client, letter);
    if (!lease.ticket.empty() && !letter.ticket.ends_with(in_place_of(lease))) return lease;
    return {letter.ticket, client.now()};
}

void take_lease(Client& client, const store::Letter& letter, const store::Lease& lease) {
    const store::Lease held = lease_of(client, letter);
    if (held.ticket.empty() || lease.ticket.ends_with(in_place_of(held)))
        store::set_fact(client.database, store::lease_on(letter), lease);
}

}  // namespace ldb::app

#include "app/club/event_tables.h"

#include <algorithm>

#include "app/memory/marks.h"
#include "app/outbox/to_opponent.h"
#include "app/play/acceptance.h"
#include "app/play/autoplay.h"
#include "app/play/conclude.h"
#include "app/table/people.h"
#include "club/pairing.h"

namespace ldb::app {
namespace {

using protocol::Packet;
using rules::Side;

// The director ends an event's table, and no date does.
constexpr protocol::Time kNoExpiry = protocol::Time{1} << 40;

// Nothing until the director has said who they are.
std::optional<store::Person> opponent_for(Client& client, const StoredEvent& event,
                                          const EntrantRow& entrant) {
    const auto key = protocol::Key::parse(entrant.key);
    if (!key) return std::nullopt;
    if (event.is_mine()) return store::find_person(client.database, entrant.person);
    const auto address = Address::parse(entrant.address);
    if (!address) return std::nullopt;
    return approve_player(client, *key, {entrant.name, *address});
}

// Consent to the pairings ends with a withdrawal, whatever the director says, and has a limit.
bool takes_another_table(Client& client, const StoredEvent& event) {
    if (event.is_mine()) return true;
    if (store::has_mark(client.database, marks::withdrawn_from(event.row.id))) return false;
    const auto is_open_here = [&](const PairingRow& row) {
        return row.is_open() && store::find_table(client.database, row.table);
    };
    // Twice what any format gives, since results may be on their way.
    return std::ranges::count_if(store::pairings_of(client.database, event.row.id), is_open_here) <
           std::ptrdiff_t{2} * club::kMostLadderTables;
}

// Their entry keeps a guest's wish from table to table.
store::Asking asking_of(Client& client, const EntrantRow& entrant) {
    if (!entrant.is_guest || entrant.entry.empty()) return store::Asking::usual;
    const Table entry = load_table(client, entrant.entry);
    return entry.asking_of(entry.them());
}

// The same packet whenever and wherever it is made, so that a restored game file or a second
// computer does not begin a second table.
Packet invitation_for(Client& client, const StoredEvent& event, const PairingRow& pairing,
                      const EntrantRow& inviter, const EntrantRow& invitee,
                      const Address& address) {
    const protocol::Identity author = inviter.is_guest ? client.proxy(inviter.name) : client.me;
    const auto id = protocol::Id::parse(pairing.id).value();
    const auto nonce =
        protocol::Hash{"pairing dice"}.add(client.me.seed()).add(id).as<protocol::Nonce>();
    protocol::Invite invite{.terms = event.terms_of_tables(), .expires = kNoExpiry, .proposal = id};
    invite.player = {inviter.name, address, nonce,
                     client.chain(author, nonce, invite.terms.chain_length).link(0)};
    if (!invitee.is_guest) invite.invitee = protocol::Key::parse(invitee.key).value();
    const int version = pairing.is_version2 ? 2 : protocol::kLatestVersion;
    return Packet::sign({.content = std::move(invite), .version = version}, author);
}

}  // namespace

std::optional<Table> table_of_pairing(Client& client, const PairingRow& pairing) {
    if (!store::find_table(client.database, pairing.table)) return std::nullopt;
    Table table = load_table(client, pairing.table);
    if (!table.pairing || table.pairing->id != pairing.id) return std::nullopt;
    return table;
}

void open_event_table(Client& client, StoredEvent& event, PairingRow& pairing) {
    if (!pairing.is_open() || store::find_table(client.database, pairing.table)) return;
    const EntrantRow inviter = entrant_of(client, event, entrant_at(pairing, Side::first));
    const EntrantRow invitee = entrant_of(client, event, entrant_at(pairing, Side::second));
    const bool is_mine = inviter.number == event.row.my_number && !inviter.is_guest;
    if (!is_mine && !(is_held_here(event, inviter) && inviter.person != 0)) return;
    if (!takes_another_table(client, event)) return;
    auto opponent = opponent_for(client, event, invitee);
    if (!opponent || (invitee.is_guest && !event.is_mine())) return;
    const std::string my_address = my_address_for(client, *opponent, {});
    const auto address = Address::parse(my_address);
    if (!address) return;
    const Packet invite = invitation_for(client, event, pairing, inviter, invitee, *address);
    pairing.table = invite.id().hex();
    event.is_mine() ? revise(client, event, pairing) : store::put_pairing(client.database, pairing);
    if (store::find_table(client.database, pairing.table)) return;

    auto table = create_table(client, invite,
                              {.opponent = stored_as(invitee.is_guest ? kGuestSeat : kRemoteSeat),
                               .person = opponent->id,
                               .my_address = my_address,
                               .since = client.now()},
                              is_mine ? 0 : inviter.person);
    if (!table) return;
    // Its later packets may have come while a restored game file did not have it.
    table = load_table(client, pairing.table);
    table->guests.first.asking = asking_of(client, inviter);
    table->guests.second.asking = asking_of(client, invitee);
    table->has_gap ? remind(client, *table, Cause::program)
                   : post_move(client, *table, Cause::program);
    if (invitee.is_guest && !table->has_gap)
        require_accepted(accept_invitation(client, *table, Side::second, {{}, Cause::program}));
    conclude(client, *table, SeenBy::nobody);
}

bool fits_pairing(Client& client, const StoredEvent& event, const PairingRow& pairing,
                  const Packet& invite) {
    const auto& content = *invite.as<protocol::Invite>();
    return pairing.event == event.row.id && content.terms == event.terms_of_tables() &&
           protocol::start_table(invite) && content.expires == kNoExpiry &&
           invite->key.hex() == entrant_of(client, event, entrant_at(pairing, Side::first)).key &&
           content.invitee.hex() ==
               entrant_of(client, event, entrant_at(pairing, Side::second)).key;
}

std::optional<Table> receive_event_invitation(Client& client, const Packet& invite) {
    const auto& content = *invite.as<protocol::Invite>();
    auto pairing = store::find_pairing(client.database, content.proposal.hex());
    const auto event = load_event(client, content.terms.event.id().hex());
    if (!pairing || !event || !pairing->is_open() || content.invitee != client.me.key() ||
        !fits_pairing(client, *event, *pairing, invite) || table_of_pairing(client, *pairing) ||
        !takes_another_table(client, *event)) {
        // It is not stored, so that it counts if it comes again with its pairing.
        if (content.invitee == client.me.key() && (!pairing || pairing->is_open()))
            client.tell_once("unpaired " + invite->key.hex(),
                             notice::InvitationSetAside{
                                 content.player.address.text(),
                                 "it is for a table that the event's director has not given you"});
        return std::nullopt;
    }
    auto opponent =
        opponent_for(client, *event, entrant_of(client, *event, entrant_at(*pairing, Side::first)));
    if (!opponent) return std::nullopt;
    pairing->table = invite.id().hex();
    store::put_pairing(client.database, *pairing);
    return *create_table(client, invite,
                         {.side = 1,
                          .person = opponent->id,
                          .my_address = my_address_for(client, *opponent, {}),
                          .since = client.now()});
}

}  // namespace ldb::app

#include "app/club/event_tables.h"

#include <algorithm>

#include "app/club/to_entrants.h"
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
    const auto key = protocol::Key::parse(key_of(client, entrant));
    if (!key) return std::nullopt;
    if (event.is_mine()) return store::find_person(client.database, entrant.person);
    const auto address = Address::parse(entrant.address);
    if (!address) return std::nullopt;
    return approve_player(client, *key, {entrant.name, *address});
}

// Consent to the pairings ends with a withdrawal, whatever the director says, and has a limit.
bool takes_another_table(Client& client, const StoredEvent& event) {
    if (event.is_mine()) return true;
    if (has_withdrawn_from(client, event)) return false;
    const auto is_open_here = [&](const PairingRow& row) {
        return row.is_open() && store::find_table(client.database, row.table_id());
    };
    // Twice what any format gives, since results may be on their way.
    return std::ranges::count_if(
               store::pairings_with(client.database, event.row.id, event.row.my_number),
               is_open_here) < std::ptrdiff_t{2} * (event.format() == club::Format::round_robin
                                                        ? most_entrants(event.format())
                                                        : club::kMostLadderTables);
}

// Their entry keeps a guest's wish from table to table.
store::Asking asking_of(Client& client, const EntrantRow& entrant) {
    const auto entry = entrant.is_guest ? entry_of(client, entrant) : std::nullopt;
    return entry ? entry->asking_of(entry->them()) : store::Asking::usual;
}

// The entrant's proof goes with each move to their ldb.
void prepare_proof(Client& client, const StoredEvent& event, PairingRow& pairing) {
    if (event.is_mine() && pairing.watch.proof.bytes.empty() &&
        !entrant_of(client, event, entrant_at(pairing, Side::second)).is_guest)
        sign_pairing(client, event, pairing, EventOccasion::pairing);
}

void begin_table(Client& client, Table& table, const EntrantRow& inviter,
                 const EntrantRow& invitee) {
    table.guests.first.asking = asking_of(client, inviter);
    table.guests.second.asking = asking_of(client, invitee);
    table.has_gap ? remind(client, table, Cause::program)
                  : post_move(client, table, Cause::program);
    if (invitee.is_guest && !table.has_gap) {
        // So that any computer signs the same acceptance.
        table.replied_at = table.row.since;
        require_accepted(accept_invitation(client, table, Side::second, {{}, Cause::program}));
    }
    conclude(client, table, SeenBy::nobody);
}

}  // namespace

std::optional<Table> table_of_pairing(Client& client, const PairingRow& pairing) {
    if (!store::find_table(client.database, pairing.table_id())) return std::nullopt;
    Table table = load_table(client, pairing.table_id());
    if (!table.pairing || table.pairing->id != pairing.id) return std::nullopt;
    return table;
}

std::optional<Packet> invitation_for(Client& client, const StoredEvent& event,
                                     const club::PairingLine& pairing, const EntrantRow& inviter,
                                     const EntrantRow& invitee) {
    const bool is_mine = inviter.number == event.row.my_number && !inviter.is_guest;
    if (!is_mine && !(event.is_mine() && inviter.is_guest && inviter.person != 0))
        return std::nullopt;
    if (!takes_another_table(client, event) || (invitee.is_guest && !event.is_mine()))
        return std::nullopt;
    auto opponent = opponent_for(client, event, invitee);
    const auto address = Address::parse(opponent ? my_address_for(client, *opponent, {}) : "");
    if (!address) return std::nullopt;
    const protocol::Identity author = inviter.is_guest ? client.proxy(inviter.name) : client.me;
    const protocol::Id id = pairing_id(event.terms.event.id(), pairing.key());
    const auto nonce =
        protocol::Hash{"pairing dice"}.add(client.me.seed()).add(id).as<protocol::Nonce>();
    protocol::Invite invite{.terms = event.terms_of_tables(), .expires = kNoExpiry, .proposal = id};
    invite.player = {inviter.name, *address, nonce,
                     client.chain(author, nonce, invite.terms.chain_length).link(0)};
    if (!invitee.is_guest) invite.invitee = protocol::Key::parse(invitee.key).value();
    const int version = pairing.is_version2 ? 2 : protocol::kLatestVersion;
    return Packet::sign({.content = std::move(invite), .version = version}, author);
}

void open_event_table(Client& client, const StoredEvent& event, PairingRow& pairing) {
    if (!pairing.is_open() || (event.is_mine() && pairing.began == 0)) return;
    if (store::find_table(client.database, pairing.table_id()))
        return prepare_proof(client, event, pairing);
    const EntrantRow inviter = entrant_of(client, event, entrant_at(pairing, Side::first));
    const EntrantRow invitee = entrant_of(client, event, entrant_at(pairing, Side::second));
    const auto invite = invitation_for(client, event, pairing, inviter, invitee);
    if (!invite) return;
    if (invite->id().hex() != pairing.table || !event.is_mine())
        pairing.watch.table = invite->id().hex();
    store::put_watch(client.database, pairing);
    if (store::find_table(client.database, pairing.table_id())) return;
    prepare_proof(client, event, pairing);
    if (!create_table(client, *invite,
                      {.opponent = stored_as(invitee.is_guest ? kGuestSeat : kRemoteSeat),
                       .person = opponent_for(client, event, invitee).value().id,
                       .my_address = invite->as<protocol::Invite>()->player.address.text(),
                       .since = event.is_mine() ? pairing.began : client.now()},
                      inviter.is_guest ? inviter.person : 0))
        return;
    // Its later packets may have come while a restored game file did not have it.
    Table table = load_table(client, pairing.table_id());
    begin_table(client, table, inviter, invitee);
}

bool fits_pairing(Client& client, const StoredEvent& event, const PairingRow& pairing,
                  const Packet& invite) {
    const auto& content = *invite.as<protocol::Invite>();
    return pairing.event == event.row.id && content.terms == event.terms_of_tables() &&
           protocol::start_table(invite) && content.expires == kNoExpiry &&
           invite->key.hex() ==
               key_of(client, entrant_of(client, event, entrant_at(pairing, Side::first))) &&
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
    pairing->watch.table = invite.id().hex();
    store::put_watch(client.database, *pairing);
    return *create_table(client, invite,
                         {.side = 1,
                          .person = opponent->id,
                          .my_address = my_address_for(client, *opponent, {}),
                          .since = client.now()});
}

}  // namespace ldb::app

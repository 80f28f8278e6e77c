#include "app/play/acceptance.h"

#include "app/outbox/to_opponent.h"
#include "app/table/people.h"
#include "base/printable.h"

namespace ldb::app {
namespace {

using protocol::Packet;
using rules::Side;

Status approve(Client& client, Table& table) {
    if (Status ready = check_mail_settings(client.settings); !ready) return ready;
    if (table.me() == Side::first) {
        auto person = approve_person(client, table.opponent_address().text());
        if (!person) return person.error();
        table.person = std::move(*person);
    } else {
        const protocol::Seat& inviter = table.state().seats.first;
        table.person = approve_player(client, inviter.key, inviter.player);
    }
    table.row.person = table.person->id;
    table.row.my_address = my_address_for(client, *table.person, {});
    table.row.wake_at = 0;
    if (table.me() == Side::first) return {};
    // A known key may write from elsewhere, and may have moved while the invitation waited.
    note_new_address(client, table, table.state().seats.first.player.address,
                     table.log.invite().expires - kInvitationLife);
    for (const Packet& note : table.notes) {
        const auto* moved = note.as<protocol::NewAddress>();
        if (moved != nullptr && table.author_of(note) == table.them()) {
            note_new_address(client, table, moved->address, note->time);
        }
    }
    return {};
}

}  // namespace

protocol::Player new_player(Client& client, const protocol::Identity& identity, std::string name,
                            const std::string& address, int chain_length) {
    // Fresh every time: an old invitation, replayed, must not reuse a chain that has been seen.
    const protocol::Nonce nonce = client.new_nonce();
    const auto parsed = Address::parse(address);
    return {std::move(name), parsed ? *parsed : *Address::parse("nobody"), nonce,
            client.chain(identity, nonce, chain_length).link(0)};
}

std::string my_address_for(Client& client, store::Person& person, const Address& chosen) {
    if (person.my_address.empty() && !person.address.empty()) {
        person.my_address = (chosen.empty() ? client.settings.my_address : chosen).text();
        store::put_person(client.database, person);
    }
    return chosen.empty() ? person.my_address : chosen.text();
}

Status accept_invitation(Client& client, Table& table, Side side, Acceptance acceptance) {
    if (!table.person) {
        if (Status approved = approve(client, table); !approved) return approved;
    }
    if (table.has_gap) {
        // This game file has forgotten an earlier acceptance, which the opponent still has.
        remind(client, table, acceptance.cause);
        return {};
    }
    if (table.log.size() > 1) return {};
    if (side == Side::second) {
        const bool is_mine = side == table.me();
        protocol::Accept accept{
            new_player(
                client, identity_at(client, table, side),
                is_mine ? client.settings.my_name
                        : std::string{first_bytes(table.person->name, protocol::kLongestName)},
                is_mine ? table.row.my_address : table.person->address, table.terms().chain_length),
            is_mine ? client.settings.autodouble : table.terms().autodouble,
            acceptance.dice == DiceWish::strict};
        Status added =
            append_packet(client, table, std::move(accept), std::move(acceptance.remarks));
        if (!added) return added;
    }
    post_move(client, table, acceptance.cause);
    return {};
}

}  // namespace ldb::app

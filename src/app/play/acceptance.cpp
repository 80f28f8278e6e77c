#include "app/play/acceptance.h"

#include "app/outbox/to_opponent.h"
#include "app/table/people.h"
#include "app/table/signing.h"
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

protocol::Player player_with(Client& client, const protocol::Identity& identity, std::string name,
                             const std::string& address, int chain_length,
                             const protocol::Nonce& nonce) {
    const auto parsed = Address::parse(address);
    return {std::move(name), parsed ? *parsed : *Address::parse("nobody"), nonce,
            client.chain(identity, nonce, chain_length).link(0)};
}

protocol::Player invitee_at(Client& client, const Table& table) {
    const protocol::Identity identity = identity_at(client, table, Side::second);
    const int length = table.terms().chain_length;
    if (table.me() == Side::second)
        return new_player(client, identity, client.settings.my_name, table.row.my_address, length);
    // The invitation was my own, and so is fresh. Two of my computers must seat a guest alike.
    return player_with(
        client, identity,
        std::string{first_bytes(table.is_clubs ? table.name_of(Side::second) : table.person->name,
                                protocol::kLongestName)},
        table.person->address, length,
        protocol::Hash{"invitee"}.add(table.state().table).as<protocol::Nonce>());
}

}  // namespace

protocol::Player new_player(Client& client, const protocol::Identity& identity, std::string name,
                            const std::string& address, int chain_length) {
    // Fresh every time: an old invitation, replayed, must not reuse a chain that has been seen.
    return player_with(client, identity, std::move(name), address, chain_length,
                       client.new_nonce());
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
        // Before version 3 nothing else keeps a roll from being seen early.
        const bool needs_strict =
            table.state().version < 3 && table.their_seat().exchanges_packets();
        protocol::Accept accept{invitee_at(client, table),
                                is_mine ? client.settings.autodouble : table.terms().autodouble,
                                needs_strict || acceptance.dice == DiceWish::strict};
        Status added =
            append_packet(client, table, std::move(accept), std::move(acceptance.remarks));
        if (!added) return added;
    }
    std::vector<Packet> packets{table.log.last().packet};
    // An invitation that a director proposed was signed before the user had a word to add.
    if (side == Side::first && !acceptance.remarks.say.empty()) {
        packets.push_back(add_note(client, table, side, protocol::Chat{acceptance.remarks.say}));
    }
    post_to_opponent(client, table,
                     {purpose::Move{table.bookmark()}, std::move(packets), acceptance.cause});
    return {};
}

}  // namespace ldb::app

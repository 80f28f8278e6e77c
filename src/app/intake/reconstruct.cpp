#include "app/intake/reconstruct.h"

#include <algorithm>

#include "app/intake/archive.h"
#include "app/outbox/to_guest.h"
#include "app/outbox/to_opponent.h"
#include "app/pairing_by_hand/proposals.h"
#include "app/play/catch_up.h"
#include "app/play/conclude.h"
#include "app/table/history.h"
#include "app/table/people.h"
#include "base/format.h"
#include "base/text.h"
#include "protocol/armor.h"

namespace ldb::app {
namespace {

using protocol::Packet;
using store::Standing;

const Packet* find_acceptance(const std::vector<Packet>& packets, const protocol::Key& key) {
    const auto found = std::ranges::find_if(packets, [&](const Packet& packet) {
        return packet.as<protocol::Accept>() != nullptr && (key.empty() || packet->key == key);
    });
    return found == packets.end() ? nullptr : &*found;
}

// Where I sat at a table that is not here, and with whom; nothing if I did not play at it.
std::optional<store::TableRow> my_place(Client& client, const Packet& invite,
                                        const std::vector<Packet>& packets) {
    const auto& content = *invite.as<protocol::Invite>();
    const bool invited = invite->key == client.me.key();
    const Packet* accept = find_acceptance(packets, invited ? content.invitee : client.me.key());
    if (accept == nullptr) return std::nullopt;
    const protocol::Player& invitee = accept->as<protocol::Accept>()->player;
    store::TableRow row{.side = invited ? 0 : 1,
                        .my_address = (invited ? content.player : invitee).address.text(),
                        .level = static_cast<int>(client.settings.level)};
    if ((*accept)->key == client.computer().key()) {
        row.opponent = stored_as(kComputerSeat);
        row.person = computer_person(client).id;
    } else if ((*accept)->key == client.guest(invite.id()).key()) {
        row.opponent = stored_as(kGuestSeat);
        row.person = approve_person(client, invitee.address.text())->id;
    } else {
        row.person = invited ? approve_player(client, (*accept)->key, invitee).id
                             : approve_player(client, invite->key, content.player).id;
    }
    return row;
}

std::optional<Table> table_for(Client& client, const std::string& id,
                               const std::vector<Packet>& packets) {
    const bool is_here = store::find_table(client.database, id).has_value();
    std::optional<Table> table;
    if (is_here) table = load_table(client, id);
    if (table && table->person) return table;
    const auto given =
        std::ranges::find_if(packets, [&](const Packet& p) { return p.id().hex() == id; });
    if (!table && (given == packets.end() || !protocol::start_table(*given))) return std::nullopt;
    const Packet invite = table ? table->log.at(0) : *given;
    const auto place = my_place(client, invite, packets);
    if (!place) return std::nullopt;
    settle_proposal(client, invite);
    return *create_table(client, invite, *place);
}

}  // namespace

Result<std::string> dump_tables(Client& client, const std::string& alias) {
    const store::Transaction reading{client.database, store::Transaction::Purpose::read};
    const auto person = find_by_alias(client.database, alias);
    if (!person) return person.error();
    std::string packets;
    int tables = 0;
    for (const store::Summary& summary : store::summaries_with(client.database, person->id)) {
        if (!seat_of(summary.opponent).exchanges_packets()) continue;
        const Table table = load_table(client, summary.id);
        for (const Packet& packet : log_from(table, 0)) packets += protocol::armor(packet.bytes());
        for (const Packet& note : table.notes) {
            if (is_history(note)) packets += protocol::armor(note.bytes());
        }
        ++tables;
    }
    if (tables == 0) {
        return Error{"you share no table with another ldb under the alias " + person->alias};
    }
    return fmt::format(
        "These are the signed moves of {} of Long Distance Backgammon.\n"
        "To rebuild them, save this text and run: ldb -reconstruct FILE\n\n{}",
        count_of(tables, "table"), packets);
}

Result<std::vector<std::string>> reconstruct(Client& client, const std::vector<Packet>& packets) {
    std::map<std::string, std::vector<Packet>> by_table;
    for (const Packet& packet : packets) by_table[packet.table().hex()].push_back(packet);
    std::vector<std::string> changed;
    bool any_is_mine = false;
    for (auto& [id, theirs] : by_table) {
        for (Packet& orphan : stored_packets(client, id, Standing::orphan)) {
            theirs.push_back(std::move(orphan));
        }
        const auto before = store::find_summary(client.database, id);
        auto table = table_for(client, id, theirs);
        if (!table) continue;
        any_is_mine = true;
        const protocol::Id old_head = table->state().head;
        for (const Packet& packet : theirs) {
            if (store::serial_of(client.database, packet.id().hex()) == 0) {
                store_packet(client, packet, id, Standing::loose);
            }
        }
        absorb(client, *table, {}, Arrival::from_archive);
        if (!before || before->person == 0) {
            table->row.reported = static_cast<int>(results_of(*table).size());
            resume_mail_to_guest(client, *table);
        }
        if (table->has_gap && table->their_seat().exchanges_packets()) {
            remind(client, *table, Cause::program);
        }
        conclude(client, *table, SeenBy::user);
        if (table->state().head != old_head) changed.push_back(id);
    }
    if (any_is_mine) return changed;
    return Error{fmt::format(
        "no table in that file was played with your key, {}. Put your earlier key file back at {}; "
        "if it is lost, see LOST FILES in ldb(6)",
        fingerprint(client.me.key()), client.settings.key_file)};
}

}  // namespace ldb::app

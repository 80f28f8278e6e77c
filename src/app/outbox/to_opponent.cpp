#include "app/outbox/to_opponent.h"

#include <algorithm>

#include "app/outbox/guest_tokens.h"
#include "app/outbox/returns.h"
#include "app/outbox/tickets.h"
#include "app/outbox/to_director.h"
#include "app/outbox/to_guest.h"
#include "app/table/signing.h"

namespace ldb::app {
namespace {

using protocol::Packet;
using store::Standing;

// A change of address rides along for this long, in case its own mail was lost.
constexpr protocol::Time kForwardingTime = 60 * kDay;

// Those that bear on the present turn ride along with any mail, in case their own was lost.
void add_notes_about_time(const Client& client, const Table& table, std::vector<Packet>& packets) {
    if (const Packet* abandonment = table.my_abandonment()) packets.push_back(*abandonment);
    for (const Packet& note : table.notes) {
        const auto* away = note.as<protocol::Away>();
        const bool still_matters =
            note->seq + 2 >= table.log.size() || (away != nullptr && away->until > client.now());
        if (is_about_time(note->content) && note->key == table.my_key && still_matters &&
            std::ranges::count(packets, note.id(), &Packet::id) == 0) {
            packets.push_back(note);
        }
    }
}

void resend_packets(Client& client, Table& table, Cause cause) {
    const bool repeats_move = table.state().writer() == table.them() && !table.has_gap;
    std::vector<Packet> packets;
    if (repeats_move) packets.push_back(table.log.at(table.log.size() - 1));
    if (table.row.disputed) {
        for (Packet& packet : whole_story(client, table)) packets.push_back(std::move(packet));
    }
    if (const Packet* quit = table.quit_of(table.me())) packets.push_back(*quit);
    // A duplicate draws no answer, so it could not recover the packet that ended the table.
    packets.push_back(add_note(client, table, table.me(), protocol::Ask{}));
    const Purpose purpose = repeats_move ? Purpose{purpose::MoveAgain{table.bookmark()}}
                                         : purpose::AskForMoves{table.name_of(table.me())};
    post_to_opponent(client, table, {purpose, std::move(packets), cause});
}

}  // namespace

bool post_to_opponent(Client& client, const Table& table, Draft draft) {
    if (!table.their_seat().exchanges_packets() || !table.person) return false;
    if (const std::string& bytes = table.person->my_move.bytes;
        !bytes.empty() && table.is_users()) {
        Packet moved = stored_packet(bytes);
        if (client.now() < moved->time + kForwardingTime) draft.packets.push_back(std::move(moved));
    }
    const bool invites = table.log.size() == 1 && table.me() == rules::Side::first;
    // By it I know a plain reply.
    if (invites && !table.terms().event) issue_token(client, table, table.them());
    // By it an invitee knows the table for their event's, and a restored director recalls it.
    if (table.pairing && !table.pairing->watch.proof.bytes.empty() &&
        (invites || plays_at_directors(client, table)))
        draft.packets.push_back(stored_packet(table.pairing->watch.proof.bytes));
    add_notes_about_time(client, table, draft.packets);
    if (std::holds_alternative<purpose::Move>(draft.purpose)) {
        if (table.is_clubs) draft.key = letter_key(table.state().head.hex());
        draft.turn = table.name_of_turn();
        draft.waits_since = table.log.size() == 1 ? client.now() : table.row.since;
    }
    enqueue(client, table, draft);
    return true;
}

void post_move(Client& client, const Table& table, Cause cause) {
    post_to_opponent(
        client, table,
        {purpose::Move{table.bookmark()}, {table.log.at(table.log.size() - 1)}, cause});
}

void remind(Client& client, Table& table, Cause cause) {
    if (retry_returned(client, table.name_of_turn())) return;
    if (table.seats[table.me()].plays_by_reply() && table.state().writer() == table.me() &&
        !table.has_gap)
        return post_to_guest(client, table, table.me(), Occasion::reminder, "timer");
    switch (table.their_seat().source) {
        case Source::packets: return resend_packets(client, table, cause);
        case Source::replies:
            return post_to_guest(client, table, table.them(), Occasion::reminder,
                                 cause == Cause::user ? client.new_nonce().hex() : "timer");
        case Source::user:
        case Source::engine: return;
    }
}

std::vector<Packet> log_from(const Table& table, int first_seq) {
    std::vector<Packet> packets;
    for (int seq = first_seq; seq < table.log.size(); ++seq) packets.push_back(table.log.at(seq));
    return packets;
}

std::vector<Packet> whole_story(Client& client, const Table& table) {
    std::vector<Packet> packets = log_from(table, 0);
    if (table.row.disputed) {
        for (Packet& rival : stored_packets(client, table.row.id, Standing::aside)) {
            packets.push_back(std::move(rival));
        }
    }
    return packets;
}

}  // namespace ldb::app

#include "app/table/signing.h"

#include <algorithm>
#include <utility>

#include "app/memory/marks.h"
#include "app/table/timing.h"
#include "app/table/waits.h"
#include "base/charset.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"

namespace ldb::app {
namespace {

using protocol::Packet;
using rules::Side;
using store::Standing;

// Only an account that is kept elsewhere for an event takes anyone's word for it.
protocol::Time time_waited(const Client& client, const Table& table, protocol::Time until) {
    if (!table.clock || !table.terms().event || !table.their_seat().exchanges_packets()) return 0;
    const protocol::Time since = std::min(table.row.since, until);
    return until - since -
           time_between(since, until, protocol::merged(waits_in(client, table.name_of_turn())));
}

// With a day to spare, for the two clocks.
bool have_been_silent(const Client& client, const Table& table) {
    return client.now() >=
           std::max(table.row.moved_at, table.log.invite().expires - 2 * kInvitationLife) +
               kLongestSilence - kDay;
}

}  // namespace

bool was_silent_at(const Client& client, const Table& table, int length) {
    if (length % 2 != table.row.side) return false;
    return length == table.log.size()
               ? have_been_silent(client, table)
               : store::has_mark(client.database, marks::was_silent(table.row.id, length));
}

const protocol::Chain& chain_at(Client& client, const Table& table, Side side) {
    return client.chain(identity_at(client, table, side), table.state().seats[side].player.nonce,
                        table.terms().chain_length);
}

Status append_packet(Client& client, Table& table, protocol::Content content,
                     protocol::Remarks remarks) {
    const Side writer = table.state().writer();
    const protocol::Identity author = identity_at(client, table, writer);
    const auto* accept = std::get_if<protocol::Accept>(&content);
    const protocol::Chain& chain =
        accept == nullptr ? chain_at(client, table, writer)
                          : client.chain(author, accept->player.nonce, table.terms().chain_length);
    // Not for a guest who is rolled for, who may yet say "ask me before my next roll".
    remarks.gives_up_double = writer == table.me() && table.row.autoroll;
    const protocol::Time time =
        std::exchange(table.replied_at, std::nullopt).value_or(client.now());
    const auto packet = write_packet(table.state(), author, chain, std::move(content),
                                     std::move(remarks), time, time_waited(client, table, time));
    if (!packet) return packet.error();
    if (Status appended = table.log.append(*packet); !appended) return appended;
    store_packet(client, *packet, table.row.id, Standing::in_log);
    if (!table.terms().clock && table.is_users()) note_late_reading(client, table, *packet, time);
    table.row.wake_at = 0;
    table.row.reminders = 0;
    if (writer == table.me()) {
        if (have_been_silent(client, table))
            store::set_mark(client.database, marks::was_silent(table.row.id, (*packet)->seq));
        table.row.moved_at = client.now();
    }
    retime(client, table);
    return {};
}

Packet add_note(Client& client, Table& table, Side author, protocol::Content content,
                int least_version) {
    // Later than the author's last, so that two notes in one second differ and keep their order.
    protocol::Time time = client.now();
    for (const Packet& earlier : table.notes) {
        if (table.author_of(earlier) == author) time = std::max(time, earlier->time + 1);
    }
    Packet note = write_note(table.state(), identity_at(client, table, author), std::move(content),
                             time, least_version);
    store_packet(client, note, table.row.id, Standing::note);
    table.notes.push_back(note);
    want_copy(client, table);
    retime(client, table);
    return note;
}

Result<std::string> clean_text(std::string_view text, std::size_t limit) {
    std::string cleaned{trim(printable_lines(decode_text(text)))};
    if (cleaned.size() <= limit) return cleaned;
    return Error{fmt::format("the text has {} bytes, and the limit is {}", cleaned.size(), limit)};
}

}  // namespace ldb::app

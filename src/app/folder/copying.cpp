#include "app/folder/copying.h"

#include <algorithm>

#include "app/memory/marks.h"
#include "app/outbox/queue.h"
#include "app/table/ending.h"
#include "store/fields.h"
#include "store/folder.h"

namespace ldb::app {
namespace {

using protocol::Packet;

// The opponent's packets go along with my next one, so that the folder alone holds the table.
bool is_worth_writing(const Client& client, const Table& table, Copy& copy,
                      const store::CopyRow& row) {
    // Until the user has answered, each computer has the invitation from the inbox.
    if (!table.person && table.quit_of(table.me()) == nullptr) return false;
    const bool is_open = closure_of(client, table) == Closure::open;
    const auto cannot_wait = [&](const Packet& packet) {
        return !is_open || packet->key == client.me.key() || table.their_seat().is_held_here();
    };
    return std::ranges::any_of(copy.packets, cannot_wait) || !copy.memo.marks.empty() ||
           !copy.memo.tickets.empty() || store::bytes_of(copy.memo.facts) != row.facts.bytes;
}

// Nothing, with the table no longer due, if the folder has all that it needs.
std::optional<Copy> next_copy(Client& client, const std::string& id) {
    store::Database& database = client.database;
    store::Transaction transaction{database};
    store::CopyRow row = store::copy_row(database, id);
    if (store::find_table(database, id)) {
        const Table table = load_table(client, id);
        Copy copy{.memo = {.table = id,
                           .id = client.new_nonce().hex(),
                           .facts = facts_of(table),
                           .length = table.log.size(),
                           .since = table.row.since,
                           .moved_at = table.row.moved_at}};
        store::read_bytes(row.facts.bytes, copy.memo.before);
        for (store::PacketRow& stored : store::packets_after(database, id, row.serial)) {
            if (copy.packets.size() == kMostPacketsInLetter) break;
            copy.packets.push_back(stored_packet(std::move(stored.bytes.bytes)));
        }
        for (const store::MarkRow& mark : store::marks_to_copy(database, id))
            copy.memo.marks.push_back({mark.name, mark.value});
        for (const store::Letter& letter : store::letters_of(database, id)) {
            if (awaits_first_ticket(database, letter) &&
                !store::has_mark(database, marks::ticket_copied(letter.ticket))) {
                copy.memo.tickets.push_back({letter.key, letter.ticket});
            }
        }
        if (copy.packets.size() == kMostPacketsInLetter ||
            is_worth_writing(client, table, copy, row))
            return copy;
    }
    row.is_due = false;
    store::put_copy_row(database, row);
    transaction.commit();
    return std::nullopt;
}

void note_written(Client& client, Copy copy) {
    store::Database& database = client.database;
    store::Transaction transaction{database};
    store::CopyRow row = store::copy_row(database, copy.memo.table);
    for (const Packet& packet : copy.packets)
        row.serial = std::max(row.serial, store::serial_of(database, packet.id().hex()));
    row.facts = {store::bytes_of(copy.memo.facts)};
    store::put_copy_row(database, row);
    if (store::awaited_copy(database).empty()) store::set_awaited_copy(database, copy.memo.id);
    for (const NamedValue& mark : copy.memo.marks) store::note_mark_copied(database, mark.name);
    for (const NamedValue& ticket : copy.memo.tickets)
        store::set_mark(database, copy.memo.table, marks::ticket_copied(ticket.value));
    transaction.commit();
}

}  // namespace

Status write_copies(Client& client, const std::function<Status(const Copy&)>& write) {
    for (const std::string& id : store::tables_to_copy(client.database)) {
        while (auto copy = next_copy(client, id)) {
            if (Status written = write(*copy); !written) return written;
            note_written(client, std::move(*copy));
        }
    }
    return {};
}

void copy_afresh(Client& client, const std::string& table) {
    store::copy_afresh(client.database, table);
    // A letter whose ticket was lost before it was read back would wait for ever.
    for (const store::Letter& letter : store::letters_of(client.database, table))
        store::remove_mark(client.database, marks::ticket_copied(letter.ticket));
}

bool has_letters_awaiting_tickets(Client& client) {
    return std::ranges::any_of(store::outbox(client.database), [&](const store::Letter& letter) {
        return awaits_first_ticket(client.database, letter);
    });
}

}  // namespace ldb::app

#include "app/folder/copying.h"

#include <algorithm>

#include "app/memory/marks.h"
#include "app/outbox/queue.h"
#include "app/outbox/tickets.h"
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
        return !is_open || packet->key == client.me.key() || table.their_seat().is_held_here() ||
               table.is_clubs;
    };
    return std::ranges::any_of(copy.packets, cannot_wait) || !copy.memo.marks.empty() ||
           !copy.memo.tickets.empty() || !copy.memo.letters.empty() ||
           store::bytes_of(copy.memo.facts) != row.facts.bytes;
}

// Nothing, with the table no longer due, if the folder has all that it needs.
std::optional<Copy> next_copy(Client& client, const std::string& id) {
    store::Database& database = client.database;
    store::CopyRow row = store::copy_row(database, id);
    if (store::find_table(database, id)) {
        const Table table = load_table(client, id);
        Copy copy{.memo = {.table = id,
                           .id = client.new_nonce().hex(),
                           .facts = facts_of(table),
                           .length = table.log.size(),
                           .since = table.row.since,
                           .moved_at = table.row.moved_at,
                           .is_clubs = table.is_clubs,
                           .time = client.now()}};
        store::read_bytes(row.facts.bytes, copy.memo.before);
        for (store::PacketRow& stored : store::packets_after(database, id, row.serial)) {
            if (copy.packets.size() == kMostPacketsInLetter) break;
            copy.packets.push_back(stored_packet(std::move(stored.bytes.bytes)));
        }
        for (const store::MarkRow& mark : store::marks_to_copy(database, id))
            copy.memo.marks.push_back({mark.name, mark.value});
        for (const store::Letter& letter : store::letters_of(database, id)) {
            if (letter.sharing == store::Sharing::to_be_copied) {
                copy.memo.letters.push_back({letter, reader_of(table, letter) == table.me(),
                                             lease_to_copy(client, letter)});
            } else if (letter.sharing == store::Sharing::none &&
                       clearance_of(client, letter) == Clearance::awaits_folder &&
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
    return std::nullopt;
}

void note_written(Client& client, Copy& copy) {
    store::Database& database = client.database;
    store::CopyRow row = store::copy_row(database, copy.memo.table);
    for (const Packet& packet : copy.packets)
        row.serial = std::max(row.serial, store::serial_of(database, packet.id().hex()));
    row.facts = {store::bytes_of(copy.memo.facts)};
    store::put_copy_row(database, row);

    for (const NamedValue& mark : copy.memo.marks) store::note_mark_copied(database, mark.name);
    for (const NamedValue& ticket : copy.memo.tickets)
        store::set_mark(database, copy.memo.table, marks::ticket_copied(ticket.value));
    for (const CopiedLetter& copied : copy.memo.letters)
        store::set_ticket(database, copied.letter.id, copied.letter.ticket, store::Sharing::copied);
}

// A club's copies share a mail, since one round can change a thousand tables.
std::vector<Copy> next_mail(Client& client) {
    constexpr std::size_t kMostBytesInMail = 400'000;
    store::Transaction transaction{client.database};
    std::vector<Copy> copies;
    std::size_t bytes = 0;
    for (const std::string& id : store::tables_to_copy(client.database)) {
        auto copy = next_copy(client, id);
        if (!copy) continue;
        if (!copy->memo.is_clubs && !copies.empty()) break;
        bytes += store::bytes_of(copy->memo).size();
        for (const Packet& packet : copy->packets) bytes += packet.bytes().size();
        copies.push_back(std::move(*copy));
        if (!copies.back().memo.is_clubs || bytes > kMostBytesInMail) break;
    }
    transaction.commit();
    return copies;
}

}  // namespace

Status write_copies(Client& client, const CopyWriter& write) {
    store::Database& database = client.database;
    while (!store::tables_to_copy(database).empty()) {
        std::vector<Copy> copies = next_mail(client);
        if (copies.empty()) break;
        if (Status written = write(copies); !written) return written;
        store::Transaction transaction{database};
        if (store::awaited_copy(database).empty())
            store::set_awaited_copy(database, copies.front().memo.id);
        for (Copy& copy : copies) note_written(client, copy);
        transaction.commit();
    }
    return {};
}

Status write_record(Client& client, const CopyWriter& write, const std::string& id,
                    const std::string& record) {
    if (Status copied = write_copies(client, write); !copied) return copied;
    return write({{.memo = {.id = id, .is_clubs = true, .time = client.now(), .record = record}}});
}

void copy_afresh(Client& client, const std::string& table) {
    store::copy_afresh(client.database, table);
    // A letter whose ticket was lost before it was read back would wait for ever.
    for (const store::Letter& letter : store::letters_of(client.database, table))
        store::remove_mark(client.database, marks::ticket_copied(letter.ticket));
}

bool has_letters_awaiting_tickets(Client& client) {
    return std::ranges::any_of(store::outbox(client.database), [&](const store::Letter& letter) {
        return clearance_of(client, letter) == Clearance::awaits_folder;
    });
}

}  // namespace ldb::app

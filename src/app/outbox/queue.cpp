#include "app/outbox/queue.h"

#include <algorithm>
#include <set>

#include "app/outbox/tickets.h"
#include "app/table/guests.h"
#include "store/fields.h"
#include "store/folder.h"

namespace ldb::app {
namespace {

void add_letters(Client& client, store::Letter letter, const Draft& draft, bool is_clubs) {
    write_variant(draft.purpose, letter);
    letter.automatic = draft.cause == Cause::program;
    letter.created = client.now();
    letter.turn = draft.turn;
    letter.waits_since = draft.waits_since;
    if (!is_clubs || client.folder) letter.key = draft.key;
    if (is_clubs && client.folder) {
        if (is_written(client, draft.key)) return;
        if (letter.key.empty()) letter.key = client.new_nonce().hex();
        letter.sharing = store::Sharing::to_be_copied;
        store::want_copy(client.database, letter.table);
    }
    if (!letter.key.empty()) letter.ticket = client.new_nonce().hex();
    std::size_t next = 0;
    do {
        if (next > 0 && letter.sharing != store::Sharing::none) letter.key = letter_key(letter.key);
        letter.packets = {};
        const std::size_t end = std::min(draft.packets.size(), next + kMostPacketsInLetter);
        for (; next < end; ++next) {
            store::write_field(letter.packets.bytes, draft.packets[next].bytes());
        }
        store::enqueue(client.database, letter);
    } while (next < draft.packets.size());
}

}  // namespace

void enqueue(Client& client, const Table& table, const Draft& draft) {
    add_letters(client,
                {.table = table.row.id,
                 .person = table.row.person,
                 .recipient = table.opponent_address().text(),
                 .sender = table.row.my_address},
                draft, table.is_clubs);
}

void enqueue(Client& client, const Table& table, rules::Side side, const Draft& draft) {
    const Guest guest = guest_at(client, table, side);
    if (guest.address.empty()) return;
    add_letters(client,
                {.table = table.row.id,
                 .person = guest.person,
                 .recipient = guest.address,
                 .sender = table.row.my_address},
                draft, table.is_clubs);
}

void enqueue(Client& client, const Address& recipient, const Draft& draft) {
    add_letters(
        client, {.recipient = recipient.text(), .sender = client.settings.my_address.text()},
        {draft.purpose, draft.packets, draft.cause, "", draft.turn, draft.waits_since}, false);
}

void hold_letters(Client& client, const std::string& table, protocol::Time duration) {
    const auto row = store::find_table(client.database, table);
    if (row && row->person != 0)
        store::hold_letters(client.database, row->person, client.now() + duration);
}

bool withdraw_invitation(Client& client, const Table& table) {
    if (table.log.size() > 1) return false;
    std::set<std::string, std::less<>> kinds;
    for (store::Letter& letter : store::letters_of(client.database, table.row.id)) {
        kinds.insert(std::move(letter.kind));
    }
    const bool is_unsent =
        kinds.contains(purpose::Move::kName) || kinds.contains(purpose::ToGuest::kName);
    // These are for the person, and only travel by way of the table.
    const bool carries_more =
        kinds.contains(purpose::Broadcast::kName) || kinds.contains(purpose::NewAddress::kName);
    if (!is_unsent || carries_more) return false;
    store::remove_letters(client.database, table.row.id);
    return true;
}

rules::Side reader_of(const Table& table, const store::Letter& letter) {
    return letter.person == table.row.person ? table.them() : table.me();
}

bool is_final_notice(const store::Letter& letter) {
    const Draft draft = draft_in(letter);
    if (const auto* to_guest = std::get_if<purpose::ToGuest>(&draft.purpose))
        return to_guest->occasion == Occasion::final_notice;
    if (const auto* to_member = std::get_if<purpose::OfEvent>(&draft.purpose))
        return to_member->occasion == EventOccasion::final_notice;
    return letter.kind == purpose::AboutTime::kName &&
           draft.packets.at(0).as<protocol::FinalNotice>() != nullptr;
}

bool can_wait(const store::Letter& letter) {
    if (letter.kind != purpose::OfEvent::kName && letter.kind != purpose::ToEntrant::kName)
        return false;
    purpose::OfEvent why;
    store::read_bytes(letter.details.bytes, why);
    return why.occasion == EventOccasion::standings || why.occasion == EventOccasion::invitation;
}

Address recipient_of(store::Database& database, const store::Letter& letter) {
    const auto person = store::find_person(database, letter.person);
    auto to = Address::parse(person ? person->address : letter.recipient);
    if (!to) throw store::Damaged{"in the outbox, " + to.error().message};
    return std::move(*to);
}

Draft draft_in(const store::Letter& letter) {
    Draft draft{.cause = letter.automatic ? Cause::program : Cause::user};
    read_variant(letter, draft.purpose);
    for (std::string_view left = letter.packets.bytes; !left.empty();) {
        draft.packets.push_back(stored_packet(std::string{store::take_field(left)}));
    }
    return draft;
}

}  // namespace ldb::app

#include "app/intake/club_copies.h"

#include "app/memory/facts.h"
#include "app/memory/marks.h"
#include "app/outbox/tickets.h"
#include "app/table/guests.h"
#include "app/table/rate_limits.h"
#include "mail/limits.h"
#include "store/fields.h"
#include "store/folder.h"

namespace ldb::app {
namespace {

constexpr int kMessagesBetweenRestatements = mail::kFewestShown / 5;

}  // namespace

std::vector<SignedRecord> records_among(const std::vector<Copy>& copies) {
    std::vector<SignedRecord> records;
    for (const Copy& copy : copies) {
        if (!copy.memo.record.empty())
            records.push_back(store::value_in<SignedRecord>(copy.memo.record));
    }
    return records;
}

rules::BySide<std::int64_t> persons_by_log(Client& client, const protocol::Packet& invite) {
    store::Database& database = client.database;
    if (const auto entrant = store::entrant_with_entry(database, invite.id().hex()))
        return {0, entrant->person};
    const auto* content = invite.as<protocol::Invite>();
    const auto pairing =
        content == nullptr ? std::nullopt : store::find_pairing(database, content->proposal.hex());
    rules::BySide<std::int64_t> persons{};
    for (const rules::Side side : rules::kSides) {
        const auto entrant =
            pairing ? store::find_entrant(database, pairing->event, entrant_at(*pairing, side))
                    : std::nullopt;
        if (entrant) persons[side] = entrant->person;
    }
    return persons;
}

void take_letters(Client& client, const Table& table, std::vector<CopiedLetter> letters) {
    store::Database& database = client.database;
    const auto is_done = [&](const store::Letter& letter) {
        return store::has_mark(database, store::letter_done(letter.key));
    };
    for (const store::Letter& letter : store::letters_of(database, table.row.id)) {
        if (letter.sharing != store::Sharing::none && is_done(letter))
            store::remove_letter(database, letter.id);
    }
    for (CopiedLetter& copied : letters) {
        store::Letter& letter = copied.letter;
        if (is_done(letter)) continue;
        take_lease(client, letter, copied.lease);
        if (store::find_shared_letter(database, letter.key)) continue;
        const Guest reader =
            guest_at(client, table, copied.is_for_my_seat ? table.me() : table.them());
        letter.table = table.row.id;
        letter.person = reader.person;
        letter.recipient = reader.address;
        letter.sharing = store::Sharing::copied;
        if (!reader.address.empty()) store::enqueue(database, letter);
        store::set_mark(database, marks::other_computer());
    }
}

void count_if_sent(Client& client, const std::string& mark, protocol::Time time) {
    if (client.settings.quota > 0 && mark.starts_with(store::letter_done("").name) &&
        time > client.now() - kDay)
        Allowance{client, daily_mail(client.settings.quota)}.count_use();
}

void note_folder_growth(Client& client, int messages) {
    store::Database& database = client.database;
    if (messages == 0 || !store::directs_any_event(database)) return;
    const int growth = store::fact(database, facts::folder_growth()) + messages;
    store::set_fact(database, facts::folder_growth(), growth);
    if (growth < kMessagesBetweenRestatements) return;
    store::set_fact(database, facts::restatement_due());
    if (store::has_fact(database, facts::folder_sheds())) store::doubt_folder(database);
    store::forget_fact(database, facts::folder_sheds());
}

}  // namespace ldb::app

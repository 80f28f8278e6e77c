#include "app/play/trust.h"

#include "app/memory/facts.h"
#include "app/play/conclude.h"
#include "app/table/people.h"
#include "base/format.h"

namespace ldb::app {

void replace_key(Client& client, store::Person person, const std::string& old_key,
                 const std::string& key) {
    // Accepting before trusting has made a second person of them.
    if (const auto twin = store::person_with_key(client.database, key);
        twin && twin->id != person.id) {
        store::move_tables(client.database, twin->id, person.id);
        store::remove_person(client.database, twin->id);
    }
    if (!old_key.empty())
        store::set_fact(client.database, facts::replacement(person.id, old_key), key);
    store::forget_fact(client.database, facts::replacement(person.id, key));
    person.key = key;
    store::put_person(client.database, person);
    for (const store::Summary& summary : store::summaries_with(client.database, person.id)) {
        Table table = load_table(client, summary.id);
        conclude(client, table, SeenBy::user);
        if (summary.waiting != store::Waiting::nobody && table.is_their_key_replaced) {
            client.tell(notice::ClosedWithOldKey{mention(table)});
        }
    }
}

Status trust_key(Client& client, const std::string& alias, const std::string& typed_fingerprint) {
    const auto wanted = protocol::parse_fingerprint(typed_fingerprint);
    if (!wanted) {
        return Error{"a fingerprint is 24 letters and digits, as ldb -fingerprint shows it"};
    }
    store::Transaction transaction{client.database};
    auto person = find_by_alias(client.database, alias);
    if (!person) return person.error();
    for (const store::Summary& summary : store::all_summaries(client.database)) {
        if (!seat_of(summary.opponent).exchanges_packets()) continue;
        const Table table = load_table(client, summary.id);
        const protocol::Key& key = table.state().seats[table.them()].key;
        if (fingerprint(key) != *wanted) continue;
        replace_key(client, *person, person->key, key.hex());
        if (!table.person) {
            store::Summary relabelled = summary;
            relabelled.label = person->alias;
            store::put_summary(client.database, relabelled);
        }
        transaction.commit();
        return {};
    }
    return Error{
        fmt::format("no invitation here is signed with the key {}; ask {} to invite you, "
                    "then run ldb -read",
                    *wanted, person->alias)};
}

}  // namespace ldb::app

#include "app/club/upgrades.h"

#include "app/club/to_entrants.h"
#include "app/memory/facts.h"
#include "app/memory/marks.h"

namespace ldb::app {

void note_upgrades(Client& client, std::span<const protocol::Packet> packets) {
    for (const protocol::Packet& packet : packets) {
        const bool is_answer =
            packet.as<protocol::Ask>() != nullptr || packet.as<protocol::Accept>() != nullptr;
        if (is_answer && packet->version >= 3 &&
            store::person_with_key(client.database, packet->key.hex()))
            store::set_mark(client.database, packet->table.hex(),
                            marks::upgraded(packet->key.hex()));
    }
}

bool must_upgrade(Client& client, const StoredEvent& event, const club::EntrantLine& entrant) {
    if (event.version >= 3 || entrant.answer != EntrantAnswer::accepted ||
        entrant.is_held_by_director() || entrant.key.empty())
        return false;
    // A restored game file may know a member only from a bulletin.
    if (store::find_table(client.database, entrant.entry) &&
        client.log(entrant.entry).state().version >= 3)
        return false;
    return !store::has_mark(client.database, marks::upgraded(entrant.key));
}

bool awaits_upgrade(Client& client, const StoredEvent& event, const club::EntrantLine& entrant) {
    if (!must_upgrade(client, event, entrant)) return false;
    const auto fact = facts::asked_to_upgrade(event.row.id, entrant.number);
    const protocol::Time asked_at = store::fact(client.database, fact);
    const protocol::Time now = client.now();
    // They can be written to only once their entering is on record.
    const EntrantRow on_record = entrant_of(client, event, entrant.number);
    if (on_record.key.empty() || (asked_at <= now && now < asked_at + kTimeBetweenUpgradeMails))
        return true;
    store::set_fact(client.database, fact, now);
    ask_for_bulletins(client, event, entrant.number,
                      {EventOccasion::upgrade, std::to_string(now / kDay)});
    tell_of_event(client, event, notice::EventNews::asked_to_upgrade, on_record.name);
    return true;
}

}  // namespace ldb::app

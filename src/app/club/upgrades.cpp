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
            store::set_mark(client.database, marks::upgraded(packet->key.hex()));
    }
}

bool must_upgrade(Client& client, const StoredEvent& event, const EntrantRow& entrant) {
    if (event.version >= 3 || entrant.answer != EntrantAnswer::accepted || entrant.is_guest ||
        entrant.person == 0)
        return false;
    // A restored game file may know a member only from a bulletin.
    if (!entrant.entry.empty() && client.log(entrant.entry).state().version >= 3) return false;
    return !store::has_mark(client.database, marks::upgraded(entrant.key));
}

bool awaits_upgrade(Client& client, StoredEvent& event, int number) {
    const EntrantRow entrant = entrant_of(client, event, number);
    if (!must_upgrade(client, event, entrant)) return false;
    const auto fact = facts::asked_to_upgrade(event.row.id, number);
    const protocol::Time asked_at = store::fact(client.database, fact);
    if (asked_at > client.now() || client.now() >= asked_at + kTimeBetweenUpgradeMails) {
        store::set_fact(client.database, fact, client.now());
        ask_for_bulletins(client, event, number, EventOccasion::upgrade);
        tell_of_event(client, event, notice::EventNews::asked_to_upgrade, entrant.name);
    }
    return true;
}

}  // namespace ldb::app

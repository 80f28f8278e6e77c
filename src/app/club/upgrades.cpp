#include "app/club/upgrades.h"

#include "app/club/to_entrants.h"
#include "base/text.h"
#include "store/facts.h"

namespace ldb::app {

bool must_upgrade(Client& client, const EntrantRow& entrant) {
    if (entrant.answer != EntrantAnswer::accepted || entrant.is_guest || entrant.entry.empty() ||
        client.log(entrant.entry).state().version == protocol::kLatestVersion)
        return false;
    const Table entry = load_table(client, entrant.entry);
    return !entry.has_note_of_latest_version(entry.them());
}

bool awaits_upgrade(Client& client, Event& event, int number) {
    const EntrantRow entrant = entrant_of(client, event, number);
    if (!must_upgrade(client, entrant)) return false;
    const std::string fact = "asked to upgrade " + entrant.entry;
    const auto asked_at = parse_int64(store::fact(client.database, fact), 0, client.now());
    if (!asked_at || client.now() >= *asked_at + kTimeBetweenUpgradeMails) {
        store::set_fact(client.database, fact, std::to_string(client.now()));
        ask_for_bulletins(client, event, number, EventOccasion::upgrade);
        tell_of_event(client, event, notice::EventNews::asked_to_upgrade, entrant.name);
    }
    return true;
}

}  // namespace ldb::app

// An event as this ldb has it, whether the user directs it or plays in it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/table/table.h"
#include "club/log.h"
#include "store/agenda.h"
#include "store/events.h"

namespace ldb::app {

using club::EntrantAnswer;
using store::EntrantRow;
using store::PairingRow;
using store::Subject;

struct StoredEvent {
    store::EventRow row;
    // Of an entry.
    protocol::Terms terms;
    std::string director;
    // Of the packets when it began, or when the user entered it.
    int version = protocol::kLatestVersion;

    [[nodiscard]] bool is_mine() const { return row.entry.empty(); }
    [[nodiscard]] bool has_started() const { return row.field > 0; }
    [[nodiscard]] club::Format format() const { return *club::parse_format(terms.event.format); }
    [[nodiscard]] protocol::Terms terms_of_tables() const;
    [[nodiscard]] std::string id_of(const club::PairingKey& key) const {
        return pairing_id(terms.event.id(), key).hex();
    }
};

StoredEvent event_from(store::EventRow row);
std::optional<StoredEvent> load_event(Client& client, const std::string& id);
// By its name in any case, the start of that, or the start of its id.
Result<StoredEvent> find_event(Client& client, const std::string& name);

// The table of the one waiting invitation that fits the name, unless an event does.
std::optional<std::string> invitation_to(Client& client, const std::string& name);

// Blank ones if this ldb has not heard of them.
EntrantRow entrant_of(Client& client, const StoredEvent& event, int number);
PairingRow pairing_of(Client& client, const StoredEvent& event, const club::PairingKey& key);

// At a director's. An entrant who has been invited again may still answer the earlier invitation.
std::optional<EntrantRow> entrant_at_entry(Client& client, const Table& entry);
std::string name_of_entrant(Client& client, const Table& entry);
// Nothing for the director's own seat, or if a restored game file has lost it.
std::optional<Table> entry_of(Client& client, const club::EntrantLine& entrant);
// The table whose copies take what is noted about that entrant to the other directing computers.
std::string carrier_for(Client& client, const StoredEvent& event, int number);

// With which that entrant's seat is signed for. Empty if this ldb does not know it.
std::string key_of(const Client& client, const EntrantRow& entrant);
// Of a table's notes, those that its director needs.
bool bears_on_result(const protocol::Packet& note);

// At a member's: the user has said so, and has not been let back in since.
bool has_withdrawn_from(Client& client, const StoredEvent& event);

// From the cache. With a time, the results from before it may be left out.
club::EventState state_of(Client& client, const StoredEvent& event, std::int64_t since = 0);
bool is_over(Client& client, const StoredEvent& event);

void tell_of_event(Client& client, const StoredEvent& event, notice::EventNews news,
                   const std::string& name = "", const std::string& other = "");
// How the pairing stands, now that it has a result or has been corrected.
void tell_of_result(Client& client, const StoredEvent& event, const club::PairingLine& pairing);
void tell_of_ending(Client& client, const StoredEvent& event);

}  // namespace ldb::app

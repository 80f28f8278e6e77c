// An event as this ldb has it, whether the user directs it or plays in it.
#pragma once

#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "app/table/table.h"
#include "club/event.h"
#include "store/events.h"

namespace ldb::app {

using store::EntrantAnswer;
using store::EntrantRow;
using store::PairingRow;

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
};

StoredEvent event_from(store::EventRow row);
std::optional<StoredEvent> load_event(Client& client, const std::string& id);
// By its name in any case, the start of that, or the start of its id.
Result<StoredEvent> find_event(Client& client, const std::string& name);

// The table of the one waiting invitation that fits the name, unless an event does.
std::optional<std::string> invitation_to(Client& client, const std::string& name);

// Later than any before it, even in a game file that has been restored since.
std::int64_t next_revision(Client& client, StoredEvent& event);
// The director's changes, which members are to hear of.
void revise(Client& client, StoredEvent& event, EntrantRow& entrant);
void revise(Client& client, StoredEvent& event, PairingRow& pairing);

// A blank one if this ldb has not heard of them.
EntrantRow entrant_of(Client& client, const StoredEvent& event, int number);
// By name or address, or else by an alias or a word of the name, among those given.
Result<EntrantRow> find_entrant(Client& client, const std::vector<EntrantRow>& among,
                                const std::string& who);
// Such as the " 2" of "John Smith 2".
bool is_namesakes_number(std::string_view ending);
// For an order that cannot be taken back. The first of several namesakes has no number after their
// name, so is asked for with a 1.
Result<EntrantRow> find_entrant_for_sure(Client& client, const std::vector<EntrantRow>& among,
                                         const std::string& who);
// At a director's. An entrant who has been invited again may still answer the earlier invitation.
std::optional<EntrantRow> entrant_at_entry(Client& client, const Table& entry);
std::string name_of_entrant(Client& client, const Table& entry);
// The director's ldb signs for their seat.
bool is_held_here(const StoredEvent& event, const EntrantRow& entrant);

// Between a row and a bulletin's line, all but the table's id.
void copy_pairing(const auto& from, auto& to) {
    const auto members = [](auto& p) {
        return std::tie(p.round, p.first, p.second, p.second_invites, p.began, p.extra_time,
                        p.notice_length, p.notice_ends, p.first_score, p.second_score, p.winner,
                        p.decision, p.decided_at, p.is_rated, p.is_version2);
    };
    members(to) = members(from);
}

// Of a table's notes, those that its director needs.
bool bears_on_result(const protocol::Packet& note);

// A gammon can take a score beyond the length of the match.
int counted_score(const StoredEvent& event, int score);

// For the functions of src/club.
club::Event facts_of(const StoredEvent& event, const std::vector<EntrantRow>& entrants,
                     const std::vector<PairingRow>& pairings);
club::Event facts_of(Client& client, const StoredEvent& event);

// A game file that was restored may not have it all back yet.
inline bool has_whole_draw(const club::Event& facts) {
    return std::ssize(facts.entrants) >= facts.field;
}

void tell_of_event(Client& client, const StoredEvent& event, notice::EventNews news,
                   const std::string& name = "", const std::string& other = "");
void tell_of_result(Client& client, const StoredEvent& event, const PairingRow& pairing);

}  // namespace ldb::app

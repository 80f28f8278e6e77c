// The cache of how each event stands, as its director has it or as a member has been told. The
// lines in it change only by the fold of club/log.h.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "club/lines.h"
#include "store/sqlite.h"

namespace ldb::store {

// Orders the changes of one event in this game file, so that a member is sent only what is new.
using Stamp = std::int64_t;

struct EventRow : club::EventLine {
    std::string name;
    // A packet that has the terms: a member's own invitation, or the pattern of the director's.
    Blob invitation;
    // The table of a member's entry. Empty for the director.
    std::string entry;
    // The user's number among the entrants, or 0.
    int my_number = 0;
    // A member's: the `time` of the latest bulletin to them, that of their latest note which the
    // director has answered, and how often they have written since.
    std::int64_t told = 0;
    std::int64_t heard = 0;
    int tries = 0;

    static void columns(auto& row, auto each) {
        each("id", row.id);
        each("field", row.field);
        each("is_closed", row.is_closed);
        each("at_once", row.at_once);
        each("has_fair_places", row.has_fair_places);
        each("rounds_told", row.rounds_told);
        each("standings_due", row.standings_due);
        each("revision", row.revision);
        each("name", row.name);
        each("invitation", row.invitation);
        each("entry", row.entry);
        each("my_number", row.my_number);
        each("told", row.told);
        each("heard", row.heard);
        each("tries", row.tries);
    }
};

struct EntrantRow : club::EntrantLine {
    std::string event;
    Stamp stamp = 0;
    // These are no part of the line, and have a revision of their own. The rating is in hundredths,
    // and a member knows the address only of an opponent.
    std::string name;
    int rating = 0;
    std::string address;
    club::Revision card_revision = 0;
    // 0 at a member's, and for the director's own seat.
    std::int64_t person = 0;
    // The stamp and the id of the last bulletin to them.
    Stamp told = 0;
    std::string last_bulletin;

    static void columns(auto& row, auto each) {
        each("number", row.number);
        each("member", row.member);
        each("answer", row.answer);
        each("seed", row.seed);
        each("is_guest", row.is_guest);
        each("key", row.key);
        each("entry", row.entry);
        each("may_join_late", row.may_join_late);
        each("returns", row.returns);
        each("revision", row.revision);
        each("event", row.event);
        each("stamp", row.stamp);
        each("name", row.name);
        each("rating", row.rating);
        each("address", row.address);
        each("card_revision", row.card_revision);
        each("person", row.person);
        each("told", row.told);
        each("last_bulletin", row.last_bulletin);
    }
};

// What this computer has done about a pairing, which decides nothing.
struct Watch {
    // Its table, where that is known better here than in the line.
    std::string table;
    // Mails about it that have had no answer.
    int tries = 0;
    // When the director last wrote to the players, and last heard from one.
    std::int64_t asked_at = 0;
    std::int64_t heard_at = 0;
    // The director's latest bulletin about it alone.
    Blob proof;
};

struct PairingRow : club::PairingLine {
    std::string id;
    std::string event;
    Stamp stamp = 0;
    Watch watch;

    [[nodiscard]] const std::string& table_id() const {
        return watch.table.empty() ? table : watch.table;
    }
    // Before it has a table, it goes by its own id.
    [[nodiscard]] const std::string& shown_id() const {
        return table_id().empty() ? id : table_id();
    }

    static void columns(auto& row, auto each) {
        each("round", row.round);
        each("first", row.first);
        each("second", row.second);
        each("replay", row.replay);
        each("second_invites", row.second_invites);
        each("is_version2", row.is_version2);
        each("table_id", row.table);
        each("began", row.began);
        each("extra_time", row.extra_time);
        each("notice_length", row.notice_length);
        each("notice_ends", row.notice_ends);
        each("first_score", row.first_score);
        each("second_score", row.second_score);
        each("winner", row.winner);
        each("decision", row.decision);
        each("decided_at", row.decided_at);
        each("is_rated", row.is_rated);
        each("is_by_withdrawal", row.is_by_withdrawal);
        each("corrections", row.corrections);
        each("struck_at", row.struck_at);
        each("first_decided_at", row.first_decided_at);
        each("pardoned_until", row.pardoned_until);
        each("replaced_winner", row.replaced_winner);
        each("replaced_decision", row.replaced_decision);
        each("revision", row.revision);
        each("id", row.id);
        each("event", row.event);
        each("stamp", row.stamp);
        each("table_here", row.watch.table);
        each("tries", row.watch.tries);
        each("asked_at", row.watch.asked_at);
        each("heard_at", row.watch.heard_at);
        each("proof", row.watch.proof);
    }
};

void put_event(Database& database, const EventRow& row);
std::optional<EventRow> find_event(Database& database, const std::string& id);
// By name.
std::vector<EventRow> all_events(Database& database);
bool directs_any_event(Database& database);

void put_entrant(Database& database, const EntrantRow& row);
void note_told(Database& database, const EntrantRow& row);
std::optional<EntrantRow> find_entrant(Database& database, const std::string& event, int number);
std::optional<EntrantRow> entrant_with_entry(Database& database, const std::string& entry);
// Those changed after that stamp, by number.
std::vector<EntrantRow> entrants_of(Database& database, const std::string& event, Stamp after = -1);
// In all the events that the user directs, the latest last.
std::vector<EntrantRow> entries_of_member(Database& database, const std::string& member);

void put_pairing(Database& database, const PairingRow& row);
void put_watch(Database& database, const PairingRow& row);
std::optional<PairingRow> find_pairing(Database& database, const std::string& id);
// Those changed after that stamp, in no order.
std::vector<PairingRow> pairings_of(Database& database, const std::string& event, Stamp after = -1);
// The lines alone, of those that are open or have been decided since then, and of the last round.
std::vector<club::PairingLine> pairing_lines(Database& database, const std::string& event,
                                             std::int64_t since = 0);
std::vector<PairingRow> pairings_with(Database& database, const std::string& event, int entrant);

struct RatedResult {
    // Members' ids, as they are after any merger.
    std::string winner;
    std::string loser;
    std::string event;
    std::int64_t time = 0;
};
// Of all the events that the user directs, the earliest first.
std::vector<RatedResult> rated_results(Database& database);

}  // namespace ldb::store

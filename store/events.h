// Events, as their director has them or as a member has been told. A `revision` orders the changes
// of one event. The numbers of the enum are stored.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "store/sqlite.h"

namespace ldb::store {

// The value of `due` for what need not wait until the mail has been read.
inline constexpr std::int64_t kAtOnce = 1;

struct EventRow {
    std::string id;
    std::string name;
    // A packet that has the terms: a member's own invitation, or the pattern of the director's.
    Blob invitation;
    // The table of a member's entry. Empty for the director.
    std::string entry;
    // The user's number among the entrants, or 0.
    int my_number = 0;
    // How many played from the start; 0 before it.
    int field = 0;
    bool is_closed = false;
    std::int64_t revision = 0;
    // The rounds whose standings have been mailed.
    int rounds_told = 0;
    // The time of the member's latest note that the director has answered.
    std::int64_t heard = 0;
    // When a member writes again, or a ladder's standings go out; 0 for never.
    std::int64_t due = 0;
    int tries = 0;
    // As in protocol/bulletin.h.
    bool has_fair_places = false;

    static void columns(auto& row, auto each) {
        each("id", row.id);
        each("name", row.name);
        each("invitation", row.invitation);
        each("entry", row.entry);
        each("my_number", row.my_number);
        each("field", row.field);
        each("is_closed", row.is_closed);
        each("revision", row.revision);
        each("rounds_told", row.rounds_told);
        each("heard", row.heard);
        each("due", row.due);
        each("tries", row.tries);
        each("has_fair_places", row.has_fair_places);
    }
};

enum class EntrantAnswer { none = 0, accepted = 1, declined = 2, withdrawn = 3 };

struct EntrantRow {
    std::string event;
    int number = 0;
    std::string name;
    EntrantAnswer answer = EntrantAnswer::none;
    // 0 unless they play.
    int seed = 0;
    // In hundredths of a point.
    int rating = 0;
    bool is_guest = false;
    // Of their seat. A member knows these only of opponents.
    std::string key;
    std::string address;
    std::int64_t revision = 0;
    // The rest is the director's. There is no person and no entry for the director's own seat.
    std::int64_t person = 0;
    std::string entry;
    // The revision and the id of the last bulletin to them, and the time of their latest note.
    std::int64_t told = 0;
    std::string last_bulletin;
    std::int64_t heard = 0;

    static void columns(auto& row, auto each) {
        each("event", row.event);
        each("number", row.number);
        each("name", row.name);
        each("answer", row.answer);
        each("seed", row.seed);
        each("rating", row.rating);
        each("is_guest", row.is_guest);
        each("key", row.key);
        each("address", row.address);
        each("revision", row.revision);
        each("person", row.person);
        each("entry", row.entry);
        each("told", row.told);
        each("last_bulletin", row.last_bulletin);
        each("heard", row.heard);
    }
};

// The members down to `is_version2` are as in protocol/bulletin.h.
struct PairingRow {
    std::string id;
    std::string event;
    int round = 0;
    int first = 0;
    int second = 0;
    bool second_invites = false;
    std::string table;
    std::int64_t began = 0;
    std::int64_t extra_time = 0;
    int notice_length = 0;
    std::int64_t notice_ends = 0;
    int first_score = 0;
    int second_score = 0;
    int winner = 0;
    int decision = 0;
    std::int64_t decided_at = 0;
    bool is_rated = false;
    bool is_version2 = false;
    std::int64_t revision = 0;
    // When it next needs attention; 0 for never.
    std::int64_t due = 0;
    // Mails about it that have had no answer.
    int tries = 0;
    // When the director last wrote to the players, and last heard from one.
    std::int64_t asked_at = 0;
    std::int64_t heard_at = 0;
    // The director's latest bulletin about it alone.
    Blob proof;

    [[nodiscard]] bool is_open() const { return winner == 0 && decided_at == 0; }

    static void columns(auto& row, auto each) {
        each("id", row.id);
        each("event", row.event);
        each("round", row.round);
        each("first", row.first);
        each("second", row.second);
        each("second_invites", row.second_invites);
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
        each("is_version2", row.is_version2);
        each("revision", row.revision);
        each("due", row.due);
        each("tries", row.tries);
        each("asked_at", row.asked_at);
        each("heard_at", row.heard_at);
        each("proof", row.proof);
    }
};

void put_event(Database& database, const EventRow& row);
std::optional<EventRow> find_event(Database& database, const std::string& id);
// By name.
std::vector<EventRow> all_events(Database& database);
std::vector<std::string> events_due(Database& database, std::int64_t now);

void put_entrant(Database& database, const EntrantRow& row);
std::optional<EntrantRow> find_entrant(Database& database, const std::string& event, int number);
std::optional<EntrantRow> entrant_with_entry(Database& database, const std::string& entry);
// By number.
std::vector<EntrantRow> entrants_of(Database& database, const std::string& event);

// Those whose name starts so, in all the events that the user directs, the latest first.
std::vector<EntrantRow> entrants_named(Database& database, const std::string& start);

void put_pairing(Database& database, const PairingRow& row);
std::optional<PairingRow> find_pairing(Database& database, const std::string& id);
// Those changed after that revision, by round.
std::vector<PairingRow> pairings_of(Database& database, const std::string& event,
                                    std::int64_t after = -1);
std::vector<std::string> pairings_due(Database& database, std::int64_t now);
void wake_pairing(Database& database, const std::string& id);

// Of a table that is played here, from the side of its inviter.
struct LiveScore {
    std::string pairing;
    int inviter = 0;
    int invitee = 0;

    static void columns(auto& row, auto each) {
        each("pairings.id", row.pairing);
        each("iif(side = 0, my_score, their_score)", row.inviter);
        each("iif(side = 0, their_score, my_score)", row.invitee);
    }
};
std::vector<LiveScore> live_scores(Database& database, const std::string& event);

struct RatedResult {
    // People's ids, with 0 for the user.
    std::int64_t winner = 0;
    std::int64_t loser = 0;
    std::string event;
    std::int64_t time = 0;
};
// Of all the events that the user directs, the earliest first.
std::vector<RatedResult> rated_results(Database& database);

// The tables with `is_event_due`, which is cleared.
std::vector<std::string> take_tables_for_events(Database& database);
// Whether any table, pairing or event is due by then.
bool has_event_work(Database& database, std::int64_t now);

}  // namespace ldb::store

// Every fact that the client keeps, but for the folder's, the outbox's and the file's own in
// `store`.
// The names are stored, and never change.
#pragma once

#include <string>
#include <vector>

#include "base/format.h"
#include "club/lines.h"
#include "protocol/crypto.h"
#include "protocol/terms.h"
#include "store/facts.h"

namespace ldb::app::facts {

using protocol::Time;
using std::string;
using store::Fact;

// The user's files and settings, as they last were.

inline Fact<string> my_key() { return {"my key"}; }
inline Fact<string> digest_of_people_file() { return {"people file"}; }
inline Fact<int> timeout_days() { return {"timeout"}; }
inline Fact<string> place_of_folder() { return {"folder"}; }
inline Fact<string> disk_of(const string& folder) { return {"disk of " + folder}; }

// The mail.

struct UnreadMessage {
    string trouble;
    // It had come by then.
    Time first_seen = 0;
    auto fields() { return std::tie(trouble, first_seen); }
    bool operator==(const UnreadMessage&) const = default;
};
struct Opening {
    Time time = 0;
    std::vector<UnreadMessage> unread;
    auto fields() { return std::tie(time, unread); }
};
inline Fact<Opening> mail_opened() { return {"mail opened"}; }
// When the mailboxes last held nothing that had not been read.
inline Fact<Time> mail_read() { return {"mail read"}; }
// With no mailbox, it is the beginning of them all.
inline Fact<string> cursor(const string& mailbox = "") { return {"cursor " + mailbox}; }
inline Fact<std::vector<string>> troubles(int kind) { return {fmt::format("trouble {}", kind)}; }
inline Fact<int> notices_dropped() { return {"notices dropped"}; }

// This computer's clock.

inline Fact<Time> latest_time() { return {"latest time"}; }
// What it said before it last went back.
inline Fact<Time> time_left_behind() { return {"time left behind"}; }

// Tables and people.

// These two are sealed, with the name as part of the seal.
inline Fact<string> checkpoint(const protocol::Id& table) { return {"checkpoint " + table.hex()}; }
inline Fact<string> chain(const protocol::Nonce& nonce) { return {"chain " + nonce.hex()}; }
inline Fact<Time> guest_wrote(const string& table) { return {"guest wrote " + table, table}; }
// The moment of the table that the user's phone was last told of.
inline Fact<string> phoned(const string& table) { return {"phoned " + table, table}; }
// A guest's letters were dropped while the key was lost.
inline Fact<> held_back(const string& table) { return {"held back " + table}; }
// The key that has taken the place of one which that person has lost.
inline Fact<string> replacement(std::int64_t person, const string& key) {
    return {fmt::format("replacement {} {}", person, key)};
}

// Events.

// The next record is to restate the club.
inline Fact<> restatement_due() { return {"restatement due"}; }
// The revision of the latest record whose forerunner the folder has not shown.
inline Fact<club::Revision> end_of_gap() { return {"end of gap"}; }
// How many messages the folder has gained since the club was last restated.
inline Fact<int> folder_growth() { return {"folder growth"}; }
// The server has hidden old messages of the folder since it was last checked.
inline Fact<> folder_sheds() { return {"folder sheds"}; }
inline Fact<std::int64_t> stamp(const string& event) { return {"stamp " + event}; }
// The head of the log when the entrants' ratings were last worked out.
inline Fact<string> rated_as_of(const string& event) { return {"rated " + event}; }
// Where -publish has written the event's pages.
inline Fact<std::vector<string>> former_names_and_addresses(const string& member) {
    return {"formerly " + member};
}
inline Fact<std::vector<string>> published_to(const string& event) {
    return {"published " + event};
}

inline Fact<Time> asked_to_upgrade(const string& event, int entrant) {
    return {fmt::format("asked to upgrade {} {}", event, entrant)};
}

}  // namespace ldb::app::facts

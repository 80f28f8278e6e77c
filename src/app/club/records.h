// The club's log: which records count, and what they change in the game file.
//
// A record counts if it is the first in the folder to follow the head of the log. So two computers
// can write at once, and agree once each has read the folder back. A restatement follows anything,
// and so lets a computer begin from there.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "app/club/members.h"

namespace ldb::app {

// What goes with a record but may be erased, since it has names. Stored as in store/fields.h.
struct Papers {
    struct MetWish {
        std::string carrier;
        std::string id;
        auto fields() { return std::tie(carrier, id); }
    };

    std::vector<Card> cards;
    // Packets: the patterns that give events their terms, and the invitations of new entries.
    std::vector<std::string> patterns;
    std::vector<std::string> entries;
    std::vector<MetWish> wishes;
    auto fields() { return std::tie(cards, patterns, entries, wishes); }
};

struct SignedRecord {
    std::string bytes;
    std::string signature;
    Papers papers;

    [[nodiscard]] std::string id() const;
    auto fields() { return std::tie(bytes, signature, papers); }
};

// Its place is after the head, and its lines take its revision. `least` is the revision that it
// must be later than.
club::Record next_record(Client& client, club::Revision least);
SignedRecord sign_record(const Client& client, club::Record record, Papers papers);
// Every line and card of the club, as they stand.
SignedRecord restatement_of(Client& client);

// What some records have changed, for `follow_records`.
struct Counted {
    struct Entry {
        std::string id;
        club::Record record;
    };
    std::vector<Entry> records;
    std::set<std::string> events;
    std::set<std::string> entries;
    std::set<std::string> pairings;
    // This game file had no log before.
    bool is_from_nothing = false;
    // One that was missing has come, so those that follow it must be read again.
    bool wants_folder_again = false;
};

// In the folder's order, and within the caller's transaction. Any that the director has not signed
// is passed over.
Counted take_records(Client& client, std::vector<SignedRecord> records);

bool is_restatement_due(Client& client);
// An error, with advice, while the folder has shown a record whose forerunner it lacks.
Status check_log_is_whole(Client& client);

}  // namespace ldb::app

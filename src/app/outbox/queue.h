// Puts what is to be sent into the outbox, and reads it back.
#pragma once

#include <vector>

#include "app/outbox/purpose.h"
#include "app/table/table.h"
#include "store/outbox.h"

namespace ldb::app {

// Keeps a mail near a megabyte; a longer log goes in several.
inline constexpr std::size_t kMostPacketsInLetter = 1000;

// Whether a person caused the mail just now; other mail tells auto-responders to keep quiet.
enum class Cause { user, program };

struct Draft {
    Purpose purpose;
    std::vector<protocol::Packet> packets;
    Cause cause = Cause::program;
    // As in store::Letter.
    std::string key;
    std::string turn;
    protocol::Time waits_since = 0;
};

// To the table's person, whom the user has approved.
void enqueue(Client& client, const Table& table, const Draft& draft);
// To whoever plays that seat by replies.
void enqueue(Client& client, const Table& table, rules::Side side, const Draft& draft);
// The caller answers for the user having approved the address.
void enqueue(Client& client, const Address& recipient, const Draft& draft);

// What waits for that table's person waits so long at most, for more to go with it.
void hold_letters(Client& client, const std::string& table, protocol::Time duration);
inline constexpr protocol::Time kLongestHold = 600;

// Drops all the letters of a table whose invitation has not gone yet. False if they must stay.
bool withdraw_invitation(Client& client, const Table& table);

// The seat of its table that it is for.
rules::Side reader_of(const Table& table, const store::Letter& letter);
// To an opponent, a guest or an event's member.
bool is_final_notice(const store::Letter& letter);
// An event's standings and invitations go after any move.
bool can_wait(const store::Letter& letter);

// The person's present address, if the letter has a person. Both throw store::Damaged.
Address recipient_of(store::Database& database, const store::Letter& letter);
Draft draft_in(const store::Letter& letter);

}  // namespace ldb::app

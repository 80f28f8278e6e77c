// What a packet says, apart from its signature. ldb-protocol(7) gives the exact form.
#pragma once

#include <cstdint>
#include <string>
#include <variant>

#include "base/address.h"
#include "protocol/crypto.h"
#include "protocol/terms.h"
#include "rules/outcome.h"
#include "rules/play.h"

namespace ldb::protocol {

// In bytes.
inline constexpr std::size_t kLongestName = 100;
inline constexpr std::size_t kLongestComment = 1000;
inline constexpr std::size_t kLongestChat = 32768;
inline constexpr std::size_t kLargestPacket = kLongestChat + 1024;

// Seconds since 1970.
using Time = std::int64_t;

struct Player {
    std::string name;
    Address address;
    Nonce nonce;
    Link anchor;
};

// Log packets, which the two players write strictly in turn.
struct Invite {
    Terms terms;
    Player player;
    // Only this key may accept; empty at first contact.
    Key invitee;
    Time expires = 0;
    Id proposal;
};
struct Accept {
    Player player;
    int autodouble = 0;
    bool strict = false;
};
struct Open {};
struct Play {
    rules::Play steps;
};
struct Double {};
struct Roll {};
struct GiveDice {};
struct Take {};
struct Pass {};
struct Resign {
    rules::Win level = rules::Win::single;
};
struct Agree {};
struct Refuse {};

// Notes, which take no place in the log and so can cross a move in the mail.
struct Chat {
    std::string text;
};
struct NewAddress {
    Address address;
};
struct Quit {};
struct Ask {};
struct Answer {
    Id ask;
};
struct Propose {
    Terms terms;
    std::string name;
    Address opponent;
    Time expires = 0;
};
struct Report {
    int game = 1;
    rules::Outcome outcome;
    rules::BySide<Key> keys;
    rules::BySide<Address> addresses;
};

using Content = std::variant<Invite, Accept, Open, Play, Double, Roll, GiveDice, Take, Pass, Resign,
                             Agree, Refuse, Chat, NewAddress, Quit, Ask, Answer, Propose, Report>;

// What a player may add to any log packet that is not automatic.
struct Remarks {
    std::string say;
    // A permanent series is to end with the game, or the match, now in progress.
    bool last = false;
    // A program made this decision.
    bool program = false;
};

struct Body {
    // Empty in an invitation, whose own id names the table, and in a proposal.
    Id table;
    // Of a log packet, its place and the packet before. Of a note, the sender's next place and
    // head.
    int seq = 0;
    Id prev;
    Key key;
    Content content;
    // Of a log packet.
    Link link;
    Remarks remarks;
    // Of a note.
    Time time = 0;
};

bool is_note(const Content& content);
// Sent by the program with no decision behind it, and so the same bytes whenever it is made.
bool is_automatic(const Content& content);

}  // namespace ldb::protocol

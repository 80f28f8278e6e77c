// What a packet says, apart from its signature. ldb-protocol(7) gives the exact form.
#pragma once

#include <cstdint>
#include <string>
#include <variant>

#include "base/address.h"
#include "protocol/bulletin.h"
#include "protocol/crypto.h"
#include "protocol/terms.h"
#include "rules/outcome.h"
#include "rules/play.h"

namespace ldb::protocol {

// In bytes.
inline constexpr std::size_t kLongestName = 100;
inline constexpr std::size_t kLongestComment = 1000;
// It leaves room in a comment for the director's name.
inline constexpr std::size_t kLongestCoverWords = 800;
inline constexpr std::size_t kLongestChat = 32768;
inline constexpr std::size_t kLargestPacket = kLongestChat + 1024;

inline constexpr int kLatestVersion = 3;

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
    // The opponent is not sent their roll until they have decided not to double.
    bool holds_link = false;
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
struct Beaver {};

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

// What a director adds to the proposal that is its `prev`. It is for the inviter alone.
struct ProposalDetails {
    Address inviter;
    // Where to say what became of the proposal.
    Address director;
    // Makes its id a secret. The proposal's is none, since the invitation names it.
    Nonce nonce;
    std::string say;
};
// The inviter's word of what became of a proposal. Its `prev` is the cover.
struct ProposalOutcome {
    // Of two words, the one that is later here stands.
    enum class Kind { expired, inviter_declined, invitee_declined, withdrawn, begun };
    Kind kind = Kind::expired;
    // Both only once it has begun.
    Id table;
    Key invitee;
    std::string say;
};
// How the match stands after the game of the result that is its `prev`.
struct MatchScore {
    int match_length = 1;
    rules::Score score;

    bool operator==(const MatchScore&) const = default;
};

// Notes about the clock. Each has its own moment, since a note's `time` only keeps notes in order.
struct Away {
    Time from = 0;
    Time until = 0;
};
struct Extend {
    Time seconds = 0;
};
struct FinalNotice {
    Time at = 0;
    // Its period is the clock's increment, where that is longer than the usual one.
    bool lasts_increment = false;
};
struct Claim {
    Time at = 0;
};
struct Withdraw {
    Id claim;
};
// Closes a table whose other player has long been silent, with the unfinished game void.
struct Abandon {};

// Those from Beaver on came with version 2, and Abandon with version 3.
using Content = std::variant<Invite, Accept, Open, Play, Double, Roll, GiveDice, Take, Pass, Resign,
                             Agree, Refuse, Chat, NewAddress, Quit, Ask, Answer, Propose, Report,
                             Beaver, Away, Extend, FinalNotice, Claim, Withdraw, Bulletin, Request,
                             ProposalDetails, ProposalOutcome, MatchScore, Abandon>;

// What a player may add to any log packet that is not automatic.
struct Remarks {
    std::string say;
    // A permanent series is to end with the game, or the match, now in progress.
    bool last = false;
    // A program made this decision.
    bool program = false;
    // The writer may not double before their next roll, and so is always sent it.
    bool gives_up_double = false;
};

struct Body {
    // Empty in an invitation, whose own id names the table, and in a proposal or a bulletin.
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
    // Of a note, and of any packet at a table with a clock: when its author says it was made.
    Time time = 0;
    // Of a log packet at an event's table: for how long since the packet before its author could
    // not move.
    Time waited = 0;
    // Of a log packet, that of the table's invitation.
    int version = kLatestVersion;
    // From version 2 on, the lines after those that we know. They are kept, and change nothing.
    std::string unknown_fields;
};

bool is_note(const Content& content);
bool is_about_time(const Content& content);
// It adds to another packet of the same author.
bool is_rider(const Content& content);
// Sent by the program with no decision behind it. Without a clock it is the same bytes whenever it
// is made.
bool is_automatic(const Content& content);
// The first version that can say it.
int first_version_of(const Content& content);
bool is_abandonment(const Body& body);

}  // namespace ldb::protocol

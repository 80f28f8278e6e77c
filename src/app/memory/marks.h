// Every mark that the client sets. The names are stored, and those of shared marks are in the
// folder's copies too, so they never change. A mark that keeps a mail from counting twice is never
// a passing one, since a mailbox may be read again at any time.
#pragma once

#include <string>

#include "base/format.h"
#include "base/text.h"
#include "protocol/crypto.h"
#include "protocol/pauses.h"
#include "rules/side.h"
#include "store/marks.h"

namespace ldb::app::marks {

using protocol::Id;
using protocol::Time;
using rules::Side;
using std::string;
using store::Mark;
using store::PassingMark;
using store::SharedMark;

// The user has been told of the cause that has this hash.
inline Mark<> warned(const Id& cause) { return {"warned " + cause.hex()}; }

// Invitations.

// The id of the one that has taken its place.
inline Mark<string> redrawn(const string& table) { return {"redrawn " + table}; }
inline SharedMark<> accepted_in_words(const string& table) {
    return {"accepted in words " + table};
}

// Time.

// When a packet counts as having come.
inline SharedMark<Time> observed(const Id& packet) { return {"observed " + packet.hex()}; }
// With no wait, it is the beginning of all in that turn.
inline SharedMark<protocol::Pause> waited(const string& turn, const string& wait = "") {
    return {fmt::format("waited {} {}", turn, wait)};
}
inline PassingMark<> warned_of_deadline(const Id& head, Time deadline) {
    return {fmt::format("short {} {}", head.hex(), deadline)};
}
// I had long been silent when I signed that packet. An abandonment may still be on its way.
inline Mark<> was_silent(const string& table, int seq) {
    return {fmt::format("silent {} {}", table, seq)};
}

// Guests.

// The table for which the token with this hash was issued.
inline SharedMark<string> token(const Id& hash) { return {"token " + hash.hex()}; }
inline SharedMark<> reply_taken(const string& reply) { return {"taken reply " + reply}; }
// The same, as game files up to format 3 knew a reply.
inline SharedMark<> reply_taken_before_upgrade(const string& reply) { return {"reply " + reply}; }
// It has been read, but may yet count on another computer.
inline Mark<> reply_unused(const string& reply) { return {"unused reply " + reply}; }
inline SharedMark<> text_answered(const Id& hash) { return {"text " + hash.hex()}; }
inline Mark<> line_shown(const Id& hash) { return {"line " + hash.hex()}; }
inline SharedMark<> known_sender(const string& guest, const string& sender) {
    return {lower(fmt::format("sender {} {}", guest, sender))};
}
// For one turn only, so that a wrong tap does not shut a guest out for good.
inline PassingMark<> disowned(const string& turn, Side side, const string& sender) {
    return {fmt::format("disowned {} {} {}", turn, static_cast<int>(side), lower(sender))};
}
inline SharedMark<> ask_after_roll(const string& table, Side side, int roll) {
    return {fmt::format("ask {} {} after {}", table, static_cast<int>(side), roll)};
}
inline SharedMark<> guest_stopped(const string& table) { return {"stopped " + table}; }
inline SharedMark<> my_seat_stopped(const string& table) { return {"my seat stopped " + table}; }
inline SharedMark<> rematch_wished(const string& table) { return {"rematch " + table}; }
inline SharedMark<> told_of_late_move(const string& table) { return {"late " + table}; }
inline PassingMark<> told_of_lost_turns(const Id& head) { return {"lost after " + head.hex()}; }

// Two computers.

// The folder has brought news.
inline Mark<> other_computer() { return {"other computer"}; }
inline Mark<> memo_taken(const string& memo) { return {"taken " + memo}; }
// The first packet in the folder that follows this one.
inline Mark<string> first_after(const Id& packet) { return {"first after " + packet.hex()}; }
// The first ticket in the folder for the letters that have this key.
inline PassingMark<string> first_ticket(const string& key) { return {"claim " + key}; }
inline PassingMark<> ticket_copied(const string& ticket) { return {"entered " + ticket}; }

// Pairing by hand.

inline Mark<> proposal_seen(const Id& proposal) { return {"proposal " + proposal.hex()}; }
inline SharedMark<> outcome_sent(const Id& packet) { return {"fate " + packet.hex()}; }
inline SharedMark<> forfeit_reported(const string& table, int game) {
    return {fmt::format("forfeit {} {}", table, game)};
}

// Events, at a member's.

inline SharedMark<> withdrawn_from(const string& event) { return {"withdrawn from " + event}; }
inline Mark<> reported(const string& pairing, const string& news) {
    return {fmt::format("reported {} {}", pairing, news)};
}

// Events, at the director's.

// This game file has signed it, or got it back.
inline Mark<> bulletin(const Id& id) { return {"bulletin " + id.hex()}; }
inline Mark<> request_heard(const Id& note) { return {"request " + note.hex()}; }
inline Mark<> may_join_late(const string& event, int entrant) {
    return {fmt::format("may join {} {}", event, entrant)};
}
// The director gave no name, so the one in their acceptance is taken.
inline Mark<> unnamed(const string& event, int entrant) {
    return {fmt::format("unnamed {} {}", event, entrant)};
}
inline Mark<> upgraded(const string& key) { return {"upgraded " + key}; }
inline Mark<string> pairing_of_reported(const string& table) { return {"reported table " + table}; }
// Only for a packet that states a later time.
inline Mark<Time> first_reported(const Id& packet) { return {"first reported " + packet.hex()}; }
inline Mark<Time> notice_ended(const string& pairing) { return {"notice ended " + pairing}; }

}  // namespace ldb::app::marks

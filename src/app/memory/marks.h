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
#include "store/seats.h"

namespace ldb::app::marks {

using protocol::Id;
using protocol::Time;
using rules::Side;
using std::string;
using store::Mark;
using store::PassingMark;
using store::SharedMark;

// For what can hold anew after it has been undone so many times.
inline string again(int times) { return times == 0 ? "" : fmt::format(" {}", times); }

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
inline SharedMark<> guest_stopped(const string& table, int returns) {
    return {"stopped " + table + again(returns)};
}
inline SharedMark<> my_seat_stopped(const string& table, int returns) {
    return {"my seat stopped " + table + again(returns)};
}
inline SharedMark<> rematch_wished(const string& table) { return {"rematch " + table}; }
inline SharedMark<> told_of_late_move(const string& table) { return {"late " + table}; }
inline PassingMark<> told_of_lost_turns(const Id& head) { return {"lost after " + head.hex()}; }
inline PassingMark<> told_of_earlier_turn(const Id& head) { return {"earlier " + head.hex()}; }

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

inline SharedMark<> withdrawn_from(const string& event, int returns) {
    return {"withdrawn from " + event + again(returns)};
}
inline Mark<> reported(const string& pairing, const string& news) {
    return {fmt::format("reported {} {}", pairing, news)};
}

// Events, at the director's.

// One of the director's own, which has come back.
inline Mark<> bulletin(const Id& id) { return {"bulletin " + id.hex()}; }
inline SharedMark<> request_heard(const Id& note) { return {"request " + note.hex()}; }

struct Wish {
    // The numbers are stored.
    enum class Kind { enter = 0, withdraw = 1, challenge = 2 };
    Kind kind = Kind::enter;
    string id;
    // How many the entrant had made before it.
    int order = 0;
    int opponent = 0;
    store::Asking asking = store::Asking::usual;
    auto fields() { return std::tie(kind, id, order, opponent, asking); }
};
// With no id, each of these three is the beginning of all of its kind.
inline SharedMark<Wish> wish(const string& event, int entrant, const string& id = "") {
    return {fmt::format("wish {} {} {}", event, entrant, id)};
}
inline SharedMark<protocol::Pause> holiday(const string& event, int entrant,
                                           const string& id = "") {
    return {fmt::format("holiday {} {} {}", event, entrant, id)};
}
// The table of a member who is forgotten. Its value is the id again.
inline Mark<string> erased(const string& table = "") { return {"erased " + table}; }
inline SharedMark<> wish_met(const string& id) { return {"met " + id}; }

// The guest's reply, sealed, that came in time at a pairing which has been lost on time.
inline SharedMark<string> answered_in_time(const string& pairing, int corrections) {
    return {"in time " + pairing + again(corrections)};
}
inline Mark<> asked_for_bulletins(const string& event, int number, Time day) {
    return {fmt::format("asked for bulletins {} {} {}", event, number, day)};
}
inline SharedMark<> upgraded(const string& key) { return {"upgraded " + key}; }
inline Mark<string> pairing_of_reported(const string& table) { return {"reported table " + table}; }
// Only for a packet that states a later time.
inline Mark<Time> first_reported(const Id& packet) { return {"first reported " + packet.hex()}; }
inline Mark<Time> notice_ended(const string& pairing, int corrections) {
    return {"notice ended " + pairing + again(corrections)};
}

}  // namespace ldb::app::marks

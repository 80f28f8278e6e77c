// The state of a table, and the one function that moves it on by a packet.
#pragma once

#include <optional>

#include "base/result.h"
#include "protocol/chain.h"
#include "protocol/packet.h"
#include "rules/position.h"

namespace ldb::protocol {

// What the next writer has to do.
enum class Phase {
    invited,
    // Play the opening roll if it is theirs, and else send `open`.
    opening,
    // Double or play, having been sent the link for the roll.
    turn,
    // Double or ask for the dice, since it has been held back.
    decide,
    // Give the dice that were asked for.
    asked,
    play,
    doubled,
    // The doubler is to take or pass. The cube stands as if it had only been taken.
    beavered,
    resigned,
    over,
};

struct Seat {
    // Empty for an invitee who is not yet known.
    Key key;
    Player player;
    // The latest link shown, and its index.
    Link link;
    int revealed = 0;
    bool is_program = false;
    // By their latest packet that was not automatic.
    bool gives_up_double = false;
};

// Holds only what both players know.
struct State {
    Id table;
    int version = 1;
    // As agreed: once accepted, `strict` and `autodouble` take in the invitee's wishes.
    Terms terms;
    rules::BySide<Seat> seats;
    // The place of the next packet, and the id of the last.
    int seq = 0;
    Id head;
    Phase phase = Phase::invited;
    // The index of the roll in play.
    int roll = 0;
    rules::Position position;
    // Where a refused resignation returns to, and the highest refused this turn.
    Phase interrupted = Phase::play;
    std::optional<rules::Win> refused;
    bool is_last = false;
    bool out_of_rolls = false;

    [[nodiscard]] rules::Side writer() const {
        return seq % 2 == 0 ? rules::Side::first : rules::Side::second;
    }
    [[nodiscard]] std::optional<rules::Side> side_of(const Key& key) const;
};

// What a packet did.
struct Effect {
    rules::Side side = rules::Side::first;
    // What the writer faced, with the dice if the packet is a play.
    rules::Position faced;
    std::optional<rules::Outcome> outcome;
    bool ends_match = false;
    bool answers_beaver = false;
};

struct Transition {
    State after;
    Effect effect;
};

Result<State> start_table(const Packet& invite);
Result<Transition> apply(const State& state, const Packet& packet);

// The position with the current roll made, as the next writer can work it out from their own
// chain. Only for the phases opening, turn and play. After an opening, `turn` is its winner.
rules::Position rolled(const State& state, const Chain& writers_chain);

// Whether a play that leaves the position as `next` may hold back the link for that roll. At a
// strict table there is no choice.
bool may_hold_link(const State& state, const rules::Position& next);

// The next writer's packet, with the link that is due; refused if the rules do not allow it. Only a
// table with a clock records the time.
Result<Packet> write_packet(const State& state, const Identity& author, const Chain& chain,
                            Content content, Remarks remarks, Time time = 0, Time waited = 0);

// In the table's version, unless its kind or `least_version` calls for a later one.
Packet write_note(const State& state, const Identity& author, Content content, Time time,
                  int least_version = 1);

}  // namespace ldb::protocol

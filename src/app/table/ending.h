// Whether a table has ended, and how. It is computed here alone, from the log, the notes, the
// clock and an event's pairing.
#pragma once

#include <optional>

#include "app/table/table.h"

namespace ldb::app {

enum class Closure {
    open,
    finished,
    out_of_rolls,
    expired,
    // Declined, withdrawn, or left by both players or in a dispute: nothing is at stake.
    called_off,
    forfeited,
    // A seat belongs to a key that its player no longer has.
    key_lost,
    on_time,
    // The opponent has claimed it on time, and it is no loss on my record.
    contested,
    abandoned,
    // By an event's director.
    ruled,
};

struct TableEnding {
    Closure closure = Closure::open;
    // The length of the log at which a claim, a director or an abandonment has ended play, or 0.
    // A move that crossed it is in the log, but does not count.
    int stopped_at = 0;
    // Who has lost by that, or by leaving.
    std::optional<rules::Side> loser;
    bool is_on_time = false;

    [[nodiscard]] bool is_ruled_against(rules::Side side) const {
        return stopped_at > 0 && loser == side;
    }
    // The player who has left a table that was in play, while the other has not.
    [[nodiscard]] std::optional<rules::Side> deserter() const {
        return stopped_at == 0 ? loser : std::nullopt;
    }
};

// An invitation is open here however old it is, so that a table's history needs no clock.
TableEnding ending_of(const Table& table);
Closure closure_of(const Client& client, const Table& table);

}  // namespace ldb::app

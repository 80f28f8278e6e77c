// Reads a play while it is being typed on the standard screen: standard notation, or a point alone
// to move its checker or to make it.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "rules/board.h"
#include "rules/dice.h"
#include "rules/play.h"
#include "rules/typed_play.h"

namespace ldb::tui {

// A turn, and the steps made of it so far.
struct Draft {
    rules::Board start;
    rules::Dice dice;
    rules::Play play;
    bool is_low_die_first = false;

    [[nodiscard]] rules::Board board() const { return after(start, play); }
    [[nodiscard]] bool is_whole() const;
    // In the order in which they will be played.
    [[nodiscard]] std::vector<int> dice_left() const;
    // The steps that lead on to a legal play, those of the first die first.
    [[nodiscard]] std::vector<rules::Step> options() const;
};

// The play once that place is chosen. A checker there moves by the first die that it can. Another
// point is made if just one play makes it, or else reached if just one step reaches it.
Result<rules::Play> choose_place(const Draft& draft, int point);

// One checker all the way, hitting on the way only if it must.
Result<rules::Play> make_hop(const Draft& draft, const rules::Hop& hop);

struct TypedEntry {
    // As far as the text makes sense.
    rules::Play play;
    // Why the rest does not, which may be only that it is unfinished.
    std::optional<Error> problem;
};
TypedEntry read_entry(const Draft& draft, std::string_view text);

}  // namespace ldb::tui

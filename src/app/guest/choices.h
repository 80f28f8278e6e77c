// The legal plays as a guest is offered them, and which of them a reply means.
#pragma once

#include <string>
#include <vector>

#include "app/guest/words.h"
#include "base/result.h"
#include "rules/board.h"
#include "rules/dice.h"
#include "rules/play.h"
#include "words/game/refusal.h"

namespace ldb::app {

// More would make a mail that Gmail cuts short. One turn in a hundred has more.
inline constexpr std::size_t kMostPlaysListed = 120;

struct NumberedPlay {
    int number = 0;
    rules::Play play;
    std::string notation;
    // The point of the rearmost checker that moves.
    int from = rules::kBar;
};

// The plays that begin alike, for a guest who must choose in two steps.
struct Shortlist {
    int number = 0;
    // "24/...", "24/20 ...", "24/20 13/..."
    std::string beginning;
    std::vector<NumberedPlay> plays;
};

// The order follows from the board alone, from the back checkers forward, so it gives no advice.
// No shortlist has a play's number, so that a number means one thing in every mail of the turn.
struct PlayChoices {
    // None if the plays fit in one mail. Otherwise each play is in exactly one.
    std::vector<Shortlist> shortlists;
    std::vector<NumberedPlay> plays;

    [[nodiscard]] const Shortlist* shortlist(int number) const;
    [[nodiscard]] const NumberedPlay* play(int number) const;
};

PlayChoices choices_for(const rules::Board& board, rules::Dice dice);

// For words whose command is a play or a number. It is refused if they can be read as another
// legal play as well.
Result<rules::Play, words::Refusal> play_meant(const GuestWords& words, const rules::Board& board,
                                               rules::Dice dice);

}  // namespace ldb::app

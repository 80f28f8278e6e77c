// How a director puts an event right. A correction keeps the time of the result that it replaces,
// so its reverse restores the standings and the ratings.
#pragma once

#include <vector>

#include "club/draft.h"

namespace ldb::club {

// These three take a pairing with or without a result. An award to the winner of a result that has
// been replaced puts that result back.
void award(Draft& draft, const PairingLine& old, int winner);
void record(Draft& draft, const PairingLine& old, int winner, int winners_score, int losers_score);
// Returns whether its table goes on, as one does that ended on time or by forfeit. Any other is
// played anew.
bool take_result_away(Draft& draft, PairingLine pairing);

// Undoes a withdrawal, and the forfeits that it caused.
void reinstate(Draft& draft, int number);

// The pairings of a knockout that rest on a result which the draft has changed.
std::vector<PairingLine> unfounded_pairings(const Draft& draft);
// It comes back as it was, if the two are paired again.
void strike(Draft& draft, PairingLine pairing);

}  // namespace ldb::club

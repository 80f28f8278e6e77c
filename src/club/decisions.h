// The ordinary course of an event: who is in, who meets whom, and who has won.
#pragma once

#include <vector>

#include "club/draft.h"
#include "club/pairing.h"

namespace ldb::club {

// They have accepted. After the start they play only in a ladder, or by the director's leave.
void enter(Draft& draft, EntrantLine entrant);
// Whoever had not accepted counts as having declined.
void withdraw(Draft& draft, int number);
// `players` are entrants' numbers, the strongest first.
void start(Draft& draft, const std::vector<int>& players);

// Adds the pairing, or brings back one that a correction has struck. Returns it as it then stands.
PairingLine pair(Draft& draft, const Pairing& pairing);
// For a pairing with a result: takes its score from its table, and whether it is rated.
void score_from_table(const Draft& draft, PairingLine& pairing);
// It was forfeited by someone who has left the event.
bool is_walkover(const Draft& draft, const PairingLine& pairing);
// Gives an open pairing its result, with the score that its table has.
void decide(Draft& draft, PairingLine pairing, int winner, Decision decision);
// Lets the table go on from where it stood, with no result.
void resume(Draft& draft, PairingLine pairing);
void schedule_standings(Draft& draft);

// Adds all that follows from the rest: forfeits, new pairings, the tables that can begin, and the
// standings that are to be mailed. It comes last in every draft.
void settle(Draft& draft);

}  // namespace ldb::club
